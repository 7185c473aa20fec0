"""The few routes that are neither the API nor a page."""

from pathlib import PurePosixPath

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.views.decorators.http import require_safe

from resleeve.server.errors import not_found
from resleeve.server.services.sign_in import enter_as_owner
from resleeve.server.web import assets
from resleeve.server.web.requests import browser_of, set_cookie


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM setting LIMIT 1")
    return JsonResponse({"status": "ok"})


@require_safe
def owner_link(request: HttpRequest, token: str) -> HttpResponse:
    response = HttpResponseRedirect("/")
    set_cookie(response, enter_as_owner(browser_of(request), token))
    return response


@require_safe
def static_file(request: HttpRequest, version: str, name: str) -> HttpResponse:
    if name not in assets.files():
        raise not_found()
    response = HttpResponse(
        assets.files()[name], content_type=assets.CONTENT_TYPES[PurePosixPath(name).suffix]
    )
    if version == assets.version():
        response["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
