"""Refusing a request that Django cannot read, and answering one that is over a limit."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.limits import Reason
from accounts.refusals import RefusalError


class Utf8Middleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Django would decode by whichever codec is named, and fail again in its error page."""
        if (request.encoding or "utf-8").lower() != "utf-8":
            return HttpResponseBadRequest("The charset must be UTF-8.", content_type="text/plain")
        return None


class LimitMiddleware(MiddlewareMixin):
    # It is the innermost, so Django then runs all the others in the view's thread too, instead of
    # crossing over to that thread and back for each of their steps.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusalError) and error.reason == Reason.TOO_FAST:
            context = {"explanation": error.reason.label}
            return render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
        return None
