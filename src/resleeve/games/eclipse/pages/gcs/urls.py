from django.urls import path

from resleeve.games.eclipse.pages.gcs import views

urlpatterns = [
    path("campaigns/<str:campaign_id>/gcs/import", views.import_sheet),
    path("characters/<str:character_id>/gcs/update", views.update_sheet),
    path("characters/<str:character_id>/gcs/export", views.export_sheet),
]
