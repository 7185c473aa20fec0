"""A campaign's overview of advice, and the odds of a few steps for one character."""

from django.http import HttpResponse

from resleeve.server.pages.advice.advice_pages import advice_pages, tools_for
from resleeve.server.pages.advice.answers import show_answer
from resleeve.server.pages.advice.drafts import Draft, ask_for_step, move_row, possible_steps
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import advice, characters
from resleeve.server.services.access import Sight, controls, sight
from resleeve.server.services.records import Record


@view("GET")
def overview(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    cards = [card for card in characters.cards(access) if sight(access, card) == Sight.SHEET]
    return request.page(
        "advice/overview.html",
        access,
        cards=sorted(cards, key=lambda card: (not controls(access, card), card.npc)),
        tools=tools_for(access),
        own=advice_pages(access.campaign.ruleset).overview(access),
    )


def _draft(request: PageRequest, character_id: str) -> tuple[Draft, Record]:
    access, record = characters.find(request.visitor, character_id)
    me, path = record.character, f"/characters/{record.id}/advice/odds"
    return Draft.of(request, access, me, path, possible_steps(me)), record


@view("GET")
def odds(request: PageRequest, character_id: str) -> HttpResponse:
    draft, record = _draft(request, character_id)
    return move_row(request, draft) or request.page(
        "advice/odds.html", draft.access, record=record, draft=draft, tools=tools_for(draft.access)
    )


@view("GET", "POST")
def odds_step(request: PageRequest, character_id: str) -> HttpResponse:
    return ask_for_step(request, _draft(request, character_id)[0])


@view("GET")
def odds_answer(request: PageRequest, character_id: str) -> HttpResponse:
    draft, record = _draft(request, character_id)
    return show_answer(
        request,
        "advice/odds_answer.html",
        lambda: {"odds": advice.odds(draft.access, record, draft.actions())},
    )
