"""Errors as replies: JSON under /api, a page elsewhere."""

import logging
import sys
from typing import Any

from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError

from resleeve.core.errors import InputError, ResleeveError
from resleeve.core.messages import Message, msg
from resleeve.server import limits
from resleeve.server.errors import TooLarge, not_found, status_of
from resleeve.server.pages.errors import error_page
from resleeve.server.store.transactions import storage_failure
from resleeve.server.web.requests import language_of
from resleeve.text import say

_RETRY_AFTER = {429: "10", 503: "2"}
_log = logging.getLogger(__name__)


def too_large(limit: int) -> TooLarge:
    return TooLarge(msg("server.request_too_large", megabytes=limit // 2**20))


def explain(error: BaseException, where: str) -> tuple[int, Message]:
    """The status and the message for any error. `where` is for the log, so it must hold no token."""
    if isinstance(error, RequestDataTooBig):
        error = too_large(limits.REQUEST_BYTES)
    if isinstance(error, Http404):
        error = not_found()
    if isinstance(error, ResleeveError):
        return status_of(error), error.message
    if isinstance(error, SuspiciousOperation | BadRequest | MultiPartParserError):
        return 400, msg("server.bad_request")
    if failure := storage_failure(error):
        _log.error("%s: %s (%s)", where, failure, str(error).strip().partition("\n")[0])
        connection.close()
        return status_of(failure), failure.message
    _log.error("%s failed", where, exc_info=error)
    return 500, msg("server.bug")


def error_data(status: int, message: Message, language: str, error: BaseException | None) -> dict[str, Any]:
    """The JSON form of an error, as `api.shapes.Error` describes it."""
    data: dict[str, Any] = {"detail": say(message, language), "code": message.code}
    if status == 409:
        data["refused"] = data["detail"]
    if isinstance(error, InputError):
        data["problems"] = [{"place": one.place, "cause": say(one.cause, language)} for one in error.problems]
    return data


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.path == "/healthz"


def reply(
    request: HttpRequest, status: int, message: Message, error: BaseException | None = None
) -> HttpResponse:
    response: HttpResponse
    if is_api(request):
        response = JsonResponse(error_data(status, message, language_of(request), error), status=status)
        if status == 401:
            response["WWW-Authenticate"] = "Bearer"
    else:
        response = error_page(request, status, message)
    if status in _RETRY_AFTER:
        response["Retry-After"] = _RETRY_AFTER[status]
    return response


def failed(request: HttpRequest, exception: BaseException) -> HttpResponse:
    """The reply to any exception. It is also Django's handler for 400, 403 and 404."""
    route = request.resolver_match.route if request.resolver_match else "?"
    return reply(request, *explain(exception, f"{request.method} /{route}"), exception)


def crashed(request: HttpRequest) -> HttpResponse:
    return failed(request, sys.exception() or RuntimeError("no reply"))


def cross_site(request: HttpRequest, reason: str = "") -> HttpResponse:
    return reply(request, 403, msg("server.cross_site"))
