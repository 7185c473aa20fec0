from django.urls import path

from resleeve.server.pages.catalogue import browsing, files, homebrew, libraries

_BASE = "campaigns/<campaign_id>/catalogue"

urlpatterns = [
    path(_BASE, browsing.page),
    path(f"{_BASE}/found", browsing.found),
    path(f"{_BASE}/entry", browsing.entry),
    path(f"{_BASE}/homebrew", homebrew.page),
    path(f"{_BASE}/homebrew/edit", homebrew.edit),
    path(f"{_BASE}/homebrew/remove", homebrew.remove),
    path(f"{_BASE}/homebrew/upload", files.upload),
    path(f"{_BASE}/homebrew/import", files.take_in),
    path(f"{_BASE}/homebrew/export", files.export),
    path(f"{_BASE}/libraries", libraries.page),
    path(f"{_BASE}/libraries/install", libraries.install),
    path(f"{_BASE}/libraries/upload", libraries.upload),
    path(f"{_BASE}/libraries/remove", libraries.remove),
    path(f"{_BASE}/libraries/job", libraries.job),
]
