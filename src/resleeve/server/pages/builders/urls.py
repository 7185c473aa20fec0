from django.urls import path

from resleeve.server.pages.builders import starting, views

urlpatterns = [
    path("campaigns/<campaign_id>/new", starting.new),
    path("campaigns/<campaign_id>/new/file", starting.from_file),
    path("campaigns/<campaign_id>/new/foe", starting.from_foe),
    path("characters/<character_id>/build", views.page),
    path("characters/<character_id>/build/found", views.found),
    path("characters/<character_id>/build/finish", views.finish),
]
