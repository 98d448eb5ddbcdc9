"""The pages that a device keeps for use with no network, and the files that they need."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from games.views import offline
from honeycomb_site.views import pages
from honeycomb_site.views.browser import catalogue_url

PAGES: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "game": offline.page,
    "rules": pages.rules,
    "notice": lambda request: render(request, "offline/notice.html"),
}
_NAMED_BY_A_PAGE = re.compile(rf'"({settings.STATIC_URL}[^"#]+)')
# A module's imports, but not those of types in its comments, and a style sheet's url()s.
# In adding the hash, Django may take out the space.
_NAMED_BY_A_FILE = re.compile(r"""(?:from ?|import ?|(?<!\{)import\(|url\()["'](\.\.?/[^"'#]+)""")


class BlankRequest(HttpRequest):
    """It has no user, session, cookie or message, so what is drawn for it is nobody's."""

    is_offline_copy = True

    def get_host(self) -> str:
        return "localhost"  # Only for link previews, which no one makes of a copy.


@dataclass(frozen=True)
class Copies:
    pages: dict[tuple[str, str], bytes]  # By language and name.
    files: list[str]  # Their addresses, which change with their contents.
    version: str


@cache
def current() -> Copies:
    """Every process of one release makes the same."""
    drawn, files = {}, set()
    for language, _name in settings.LANGUAGES:
        files.add(catalogue_url(language))
        with translation.override(language):
            for name, view in PAGES.items():
                drawn[language, name] = view(BlankRequest()).content
    for page in drawn.values():
        for address in _NAMED_BY_A_PAGE.findall(page.decode()):
            _add_with_its_needs(address, files)
    digest = hashlib.sha256(b"".join(drawn.values()) + " ".join(sorted(files)).encode())
    return Copies(drawn, sorted(files), digest.hexdigest()[:12])


def _add_with_its_needs(address: str, files: set[str]) -> None:
    if address in files:
        return
    files.add(address)
    if address.endswith((".js", ".css")):
        name = address.removeprefix(settings.STATIC_URL)
        path = Path(str(finders.find(name) or staticfiles_storage.path(name)))
        for relative in _NAMED_BY_A_FILE.findall(path.read_text(encoding="utf-8")):
            _add_with_its_needs(urljoin(address, relative), files)
