from django.urls import path

from resleeve.server.pages.builders import new_character, views

urlpatterns = [
    path("campaigns/<campaign_id>/new", new_character.new),
    path("campaigns/<campaign_id>/new/file", new_character.from_file),
    path("campaigns/<campaign_id>/new/foe", new_character.from_foe),
    path("characters/<character_id>/build", views.page),
    path("characters/<character_id>/build/found", views.found),
    path("characters/<character_id>/build/finish", views.finish),
]
