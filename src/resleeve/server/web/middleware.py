"""What holds for every request and every reply."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from resleeve.server.config import config
from resleeve.server.web import failures
from resleeve.server.web.requests import COOKIE, bearer_token

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_READING = ("GET", "HEAD", "OPTIONS")


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":  # a load balancer asks by number
            request.get_host()  # refuses a host that is not ours
        response = self._refusal(request) or self._get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse:
        return failures.failed(request, error)

    def _refusal(self, request: HttpRequest) -> HttpResponse | None:
        """Another site can make a browser send our cookie, but neither our origin nor a bearer token.

        Any other request for a page needs Django's CSRF token. The API has none to offer.
        """
        if request.method in _READING:
            return None
        bearer = bearer_token(request.META.get("HTTP_AUTHORIZATION", "")) is not None
        ours = (f"{request.scheme}://{request.get_host()}", *filter(None, [config().public_url]))
        if bearer or request.META.get("HTTP_ORIGIN") in ours:
            request.csrf_processing_done = True  # type: ignore[attr-defined]
        elif failures.is_api(request) and COOKIE in request.COOKIES:
            return failures.cross_site(request)
        return None
