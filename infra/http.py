"""What the views of every app do with addresses, refusals, long lists and downloads."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import resolve_url
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme

from infra.refusals import RefusalError
from infra.streams import in_pieces


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into a message on the next page."""
    try:
        yield
    except RefusalError as refusal:
        messages.error(request, refusal.reason.label)


def local_url(request: HttpRequest, url: str) -> str:
    """An address that the request gave, or nothing if it is not on this site."""
    return url if url_has_allowed_host_and_scheme(url, allowed_hosts=request.get_host()) else ""


def redirect_to_next(request: HttpRequest, default: str) -> HttpResponseRedirect:
    """Go to the form's `next` address, if it is on this site."""
    target = local_url(request, request.POST.get("next", ""))
    return HttpResponseRedirect(target or resolve_url(default))


def absolute_url(request: HttpRequest, path: str) -> str:
    return (settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}") + path


def share_link(request: HttpRequest, path: str) -> str:
    """An address to send to someone else.

    LINE opens links in its own browser, where Google refuses to sign anyone in, unless they carry
    this parameter.
    """
    return f"{absolute_url(request, path)}?openExternalBrowser=1"


def page_of(request: HttpRequest, rows: Any, size: int, *, name: str | None = None) -> Page[Any]:
    """For `parts/pager.html`. Of several lists, the one that the address names is turned."""
    number = request.GET.get("page") if request.GET.get("list") == name else None
    return Paginator(rows, size).get_page(number)


def page_of_keys(request: HttpRequest, keys: list[Any], rows: Any, size: int) -> Page[Any]:
    """Of the `rows` that have these keys, in the same order. For a choice that is dear to make.

    `page_of` would have the database make it twice: for the count, and for the page.
    """
    page = page_of(request, keys, size)
    page.object_list = rows.filter(pk__in=page.object_list)
    return page


def saved_as(name: str) -> dict[str, str]:
    """The headers of a download."""
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def streamed_file(texts: Iterable[str], content_type: str, name: str) -> StreamingHttpResponse:
    """A download that is written as it is read. If it breaks off, the browser reports a failure.

    It takes no asynchronous iterator: Django would make a gzip member of each of its pieces, and
    Chromium stops after the first. Each piece may be made in another thread, so `texts` must hold
    no cursor or transaction between them: read with `in_batches`.
    """
    return StreamingHttpResponse(in_pieces(texts), content_type, headers=saved_as(name))
