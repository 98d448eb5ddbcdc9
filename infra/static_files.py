"""How static files are collected and served."""

from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed, with the imports between ES modules rewritten to match."""

    support_js_module_import_aggregation = True
    # A pass may settle only one more level of imports. Those in JSDoc types count too.
    max_post_process_passes = 20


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
