"""How static files are collected and served."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.core.files.base import ContentFile
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

_CSS_IMPORT = re.compile(r'@import "\./(.+)";\n')


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed, with the imports between ES modules rewritten to match."""

    support_js_module_import_aggregation = True
    # A pass may settle only one more level of imports. Those in JSDoc types count too.
    max_post_process_passes = 20

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = lru_cache(1024)(super().url)  # A page asks for dozens, which never change.

    def post_process(self, paths: dict[str, tuple[Any, str]], **options: Any) -> Iterator[Any]:
        """A style sheet is served with its parts in it, since an `@import` costs a round trip."""
        for name, (storage, path) in paths.items():
            if name.endswith(".css") and not options.get("dry_run"):
                self.delete(name)
                self.save(name, ContentFile(_joined(Path(storage.path(path))).encode()))
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)


def _joined(sheet: Path) -> str:
    """A part's `url()` must not be relative, for it would be read from the sheet's folder."""
    text = sheet.read_text("utf-8")
    return _CSS_IMPORT.sub(lambda found: _joined(sheet.parent / found[1]), text)


def serve_static(application: Any) -> Any:
    """In front of Django, so that files need not wait for their turn among the pages."""
    return ServeStaticASGI(
        application,
        settings.STATIC_ROOT,
        settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
        add_headers_function=_forbid_sniffing,
    )


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
