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
_WISH = re.compile(r"([a-z]{2,3})[a-z0-9-]*\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?")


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
    """Looked up once. Without a token it is a visitor who is not `signed_in`; a wrong bearer token raises."""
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
    if chosen in LANGUAGES:
        return chosen
    wishes = filter(None, (_WISH.match(part.strip()) for part in accept_language[:500].lower().split(",")))
    weighed = [(float(wish[2] or 1), wish[1]) for wish in wishes if wish[1] in LANGUAGES]
    return max((wish for wish in weighed if wish[0]), key=lambda wish: wish[0], default=(1, LANGUAGES[0]))[1]


def language_of(request: HttpRequest) -> str:
    """The one chosen with the switch, else the browser's."""
    return preferred_language(request.META.get("HTTP_ACCEPT_LANGUAGE", ""), request.COOKIES.get("language"))
