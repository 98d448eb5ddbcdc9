"""The pages that a device keeps for use with no network, and the files that they need."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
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
# The modules that those pages import, among a few small ones that they do not.
_SCRIPTS = ["js/*.js", "js/board/*.js", "js/game/*.js", "js/offline/*.js", "js/site/*.js"]
_NEVER_FETCHED = {"js/early.js", "js/service-worker.js"}  # These are served within other texts.


class BlankRequest(HttpRequest):
    """It has no user, session, cookie or message, so what is drawn for it is nobody's."""

    is_offline_copy = True

    def get_host(self) -> str:
        return "localhost"  # Only for link previews, which no one makes of a copy.


@dataclass(frozen=True)
class Copies:
    pages: dict[tuple[str, str], bytes]  # By language and name.
    version: str
    worker: str  # The service worker's text, which a browser asks for after every page.


@cache
def current() -> Copies:
    """Every process of one release makes the same."""
    root = settings.ASSETS_DIR / "static"
    scripts = {path.relative_to(root).as_posix() for each in _SCRIPTS for path in root.glob(each)}
    drawn, files = {}, set(map(static, scripts - _NEVER_FETCHED))
    for language, _name in settings.LANGUAGES:
        files.add(catalogue_url(language))
        with translation.override(language):
            for name, view in PAGES.items():
                drawn[language, name] = view(BlankRequest()).content
    for page in drawn.values():
        files.update(_NAMED_BY_A_PAGE.findall(page.decode()))
    digest = hashlib.sha256(b"".join(drawn.values()) + " ".join(sorted(files)).encode())
    version = digest.hexdigest()[:12]
    addresses = [reverse("offline_copy", args=key, query={"v": version}) for key in drawn]
    release = json.dumps({"version": version, "pages": addresses, "files": sorted(files)})
    script = (root / "js/service-worker.js").read_text(encoding="utf-8")
    return Copies(drawn, version, f"self.release = {release};\n{script}")
