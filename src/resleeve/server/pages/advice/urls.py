"""The addresses of the advice."""

from django.urls import include, path

from resleeve.server.pages.advice import forecast, odds, planning

_CAMPAIGN = [
    path("adventure", forecast.adventure),
    path("adventure/step", forecast.step),
    path("adventure/answer", forecast.answer),
    path("adventure/save", forecast.save),
    path("adventure/delete", forecast.delete),
    path("compare", forecast.compare),
    path("compare/answer", forecast.compared),
]
_CHARACTER = [
    path("answer", planning.plan),
    path("operation", planning.operation),
    path("morphs", planning.finder),
    path("morphs/answer", planning.ranking),
    path("odds", odds.page),
    path("odds/step", odds.step),
    path("odds/answer", odds.answer),
]

urlpatterns = [
    path("campaigns/<campaign_id>/advice", forecast.overview),
    path("campaigns/<campaign_id>/advice/", include(_CAMPAIGN)),
    path("characters/<character_id>/advice", planning.planner),
    path("characters/<character_id>/advice/", include(_CHARACTER)),
]
