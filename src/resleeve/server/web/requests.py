"""What a view reads off a request: who asks, and in which language."""

import re
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponseBase

from resleeve.core.messages import LANGUAGES
from resleeve.server.config import config
from resleeve.server.services import authentication
from resleeve.server.services.access import Visitor
from resleeve.server.services.sign_in import Browser

COOKIE = "resleeve"
_COOKIE_SECONDS = 400 * 24 * 3600  # as long as browsers allow
_LANGUAGE_RANGE = re.compile(r"\s*([a-z]{2,3})[a-z0-9-]*\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?")


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def identify(authorization: str, cookies: Mapping[str, str], address: str) -> Visitor:
    token = bearer_token(authorization)
    return (
        authentication.by_cookie(cookies.get(COOKIE, ""))
        if token is None
        else authentication.by_bearer(token, address)
    )


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def visitor_of(request: HttpRequest) -> Visitor:
    """Who sent the request. Without a token they are not `signed_in`; a wrong bearer token raises."""
    if "resleeve.visitor" not in request.META:
        authorization = request.META.get("HTTP_AUTHORIZATION", "")
        request.META["resleeve.visitor"] = identify(authorization, request.COOKIES, address_of(request))
    visitor: Visitor = request.META["resleeve.visitor"]
    return visitor


def browser_of(request: HttpRequest) -> Browser:
    visitor = authentication.by_cookie(request.COOKIES.get(COOKIE, ""))
    return Browser(visitor, address_of(request), request.META.get("HTTP_USER_AGENT", "")[:500])


def set_cookie(response: HttpResponseBase, token: str) -> None:
    response.set_cookie(COOKIE, token, _COOKIE_SECONDS, secure=config().https, httponly=True, samesite="Lax")


def preferred_language(accept_language: str, chosen: str | None = None) -> str:
    """The chosen language if we have it, else the best one in an `Accept-Language` header."""
    if chosen in LANGUAGES:
        return chosen
    ranges = filter(None, map(_LANGUAGE_RANGE.match, accept_language[:500].lower().split(",")))
    accepted = [(one[1], q) for one in ranges if one[1] in LANGUAGES and (q := float(one[2] or 1))]
    return max(accepted, key=lambda pair: pair[1], default=(LANGUAGES[0], 1))[0]


def language_of(request: HttpRequest) -> str:
    """The language chosen with the switch on the pages, else the browser's."""
    return preferred_language(request.META.get("HTTP_ACCEPT_LANGUAGE", ""), request.COOKIES.get("language"))
