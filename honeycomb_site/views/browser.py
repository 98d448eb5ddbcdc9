"""What a browser fetches beside the pages: scripts' translations and the web app manifest."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.templatetags.static import static
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog


@cache_control(public=True, max_age=3600)
def catalogue(request: HttpRequest, language: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["honeycomb_site"])(request)


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "Honeycomb",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#fbf4e4",
        "theme_color": "#fbf4e4",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
