"""Answering a request that is over a limit."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from infra.limits import LimitRefusal
from infra.refusals import RefusalError


class LimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusalError) and error.reason == LimitRefusal.TOO_FAST:
            context = {"explanation": error.reason.label}
            return render(request, "errors/429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
        return None
