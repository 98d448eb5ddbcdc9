"""The service worker, and the copies of pages that it fetches."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from honeycomb_site.views.offline import copies


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its address must not change. Its text changes with what it keeps, so browsers update it."""
    return HttpResponse(copies.current().worker, content_type="text/javascript")


@require_safe
@cache_control(no_cache=True)
def copy(request: HttpRequest, language: str, name: str) -> HttpResponse:
    """A worker of another release is refused, since it would keep the page without its files."""
    kept = copies.current()
    if request.GET.get("v", kept.version) != kept.version or (language, name) not in kept.pages:
        raise Http404
    return HttpResponse(kept.pages[language, name])
