"""Every route that Django answers. The live streams are beside it, in `asgi`."""

from django.urls import include, path

from resleeve.server.api.routing import PREFIX
from resleeve.server.web import failures, views

urlpatterns = [
    path(f"{PREFIX}/", include("resleeve.server.api.urls")),
    path("healthz", views.health),
    path("owner/<path:token>", views.owner_link),
    path("static/<version>/<path:name>", views.static_file),
    path("", include("resleeve.server.pages.urls")),
]

handler400 = handler403 = handler404 = failures.failed
handler500 = failures.crashed
