"""The addresses of the forecast and the morph finder."""

from django.urls import include, path

from resleeve.games.eclipse.advice_pages import forecast, morphs

_CAMPAIGN = [
    path("adventure", forecast.adventure),
    path("adventure/step", forecast.step),
    path("adventure/answer", forecast.answer),
    path("adventure/save", forecast.save),
    path("adventure/delete", forecast.delete),
    path("compare", forecast.compare),
    path("compare/answer", forecast.compare_answer),
]

urlpatterns = [
    path("campaigns/<campaign_id>/advice/", include(_CAMPAIGN)),
    path("characters/<character_id>/advice/morphs", morphs.page),
    path("characters/<character_id>/advice/morphs/answer", morphs.answer),
]
