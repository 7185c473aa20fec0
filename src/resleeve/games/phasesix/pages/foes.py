"""The dialog that makes an NPC of a foe from the catalogue."""

from django.http import HttpResponse
from django.urls import path

from resleeve.core.messages import msg
from resleeve.library.facts import facts
from resleeve.rules.common.character import free_id
from resleeve.rules.phasesix.foes import foe_character
from resleeve.server.errors import not_found
from resleeve.server.pages.builders.catalogue_picker import PAGE
from resleeve.server.pages.catalogue.listing import search
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import characters, new_characters
from resleeve.server.services.catalogues import catalogue_set
from resleeve.text import say


@view("GET", "POST")
def from_foe(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = new_characters.creator(request.visitor, campaign_id, npc=True)
    if access.campaign.ruleset != "phasesix":
        raise not_found()
    if request.posted:
        foe = catalogue_set(access).get("foes", request.text("foe"))
        name = free_id(say(foe.label, request.language), (one.name for one in characters.cards(access)))
        record = characters.create(access, foe_character(foe, name=name), npc=True, key=request.key)
        return request.close_dialog(toast=msg("journal.character_created", name=record.name))
    found = search(request, access, "foes", PAGE + 1)
    return request.fragment(
        "phasesix/foe_results.html" if "q" in request.http.GET else "phasesix/foes.html",
        foes=[(one.entry, facts("foes", one.entry)) for one in found[:PAGE]],
        cut_short=len(found) > PAGE,
        path=request.http.path,
    )


urlpatterns = [path("campaigns/<campaign_id>/new/foe", from_foe)]
