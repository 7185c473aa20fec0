"""The API's routes, for Django."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from resleeve.server.api import advice, approvals, campaigns, characters, people, play  # noqa: F401 (they add routes)
from resleeve.server.api.routing import PREFIX, ROUTES, url_patterns

__all__ = ["PREFIX", "ROUTES", "urlpatterns"]


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    from resleeve.server.api.openapi import description

    return HttpResponse(description(), content_type="application/json")


urlpatterns = [path("openapi.json", openapi), *url_patterns()]
