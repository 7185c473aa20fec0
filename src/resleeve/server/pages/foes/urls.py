"""The addresses of the dialogs for foes and saved encounters."""

from django.urls import include, path

from resleeve.server.pages.foes import adding, preparing

_CAMPAIGN = [
    path("foes", adding.add),
    path("foes/found", adding.found),
    path("foes/preview", adding.preview),
    path("new/foe", adding.add_hidden),
    path("encounters", preparing.listing),
    path("encounters/<encounter>", preparing.edit),
    path("encounters/<encounter>/start", preparing.start),
    path("encounters/<encounter>/delete", preparing.delete),
]

urlpatterns = [
    path("campaigns/<campaign_id>/", include(_CAMPAIGN)),
    path("characters/<character_id>/duplicate", adding.duplicate),
]
