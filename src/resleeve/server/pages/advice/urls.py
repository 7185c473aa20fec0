"""The addresses of the advice that any game can have."""

from django.urls import include, path

from resleeve.server.pages.advice import fight_forecast, planner, views

_CHARACTER = [
    path("answer", planner.answer),
    path("operation", planner.operation),
    path("odds", views.odds),
    path("odds/step", views.odds_step),
    path("odds/answer", views.odds_answer),
]

urlpatterns = [
    path("campaigns/<campaign_id>/advice", views.overview),
    path("campaigns/<campaign_id>/forecast", fight_forecast.page),
    path("campaigns/<campaign_id>/forecast/answer", fight_forecast.answer),
    path("characters/<character_id>/advice", planner.page),
    path("characters/<character_id>/advice/", include(_CHARACTER)),
]
