"""The buttons that move a fight on. Each acts at one tap, and the page shows what came of it."""

from contextlib import suppress

from django.http import HttpResponse

from resleeve.rules.fights import Order, TurnIsOver
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import characters, encounters
from resleeve.server.services.access import require_gm

_TARGET = "target-"


def _seen_turn(request: PageRequest) -> tuple[str | None, int]:
    """Whose turn the sender saw, and in which round."""
    return request.text("from") or None, request.number("round") or 0


@view("POST")
def next_turn(request: PageRequest, campaign_id: str) -> HttpResponse:
    """If someone else was quicker, the page just catches up."""
    with suppress(TurnIsOver):
        encounters.next_turn(request.access(campaign_id), *_seen_turn(request), key=request.key)
    return request.close_dialog()


@view("POST")
def delay(request: PageRequest, campaign_id: str) -> HttpResponse:
    after = request.text("after") or None
    with suppress(TurnIsOver):
        encounters.delay(request.access(campaign_id), *_seen_turn(request), after, key=request.key)
    return request.close_dialog()


@view("POST")
def leave(request: PageRequest, campaign_id: str) -> HttpResponse:
    encounters.leave(request.access(campaign_id), request.text("character"), key=request.key)
    return request.close_dialog()


@view("POST")
def attack(request: PageRequest, campaign_id: str) -> HttpResponse:
    """The foes whose turn it is attack, each the one that `target-ID` names."""
    weapon = request.text("weapon") or None
    orders = {
        name.removeprefix(_TARGET): Order(target, weapon)
        for name in request.http.GET
        if name.startswith(_TARGET) and (target := request.text(name))
    }
    with suppress(TurnIsOver):
        encounters.act_together(request.access(campaign_id), *_seen_turn(request), orders, key=request.key)
    return request.close_dialog()


@view("POST")
def answer(request: PageRequest, campaign_id: str) -> HttpResponse:
    """Plays the best answers to what waits on the foes, or on the others."""
    access, foes = request.access(campaign_id), bool(request.text("foes"))
    side = [place.id for place in encounters.view(access).order if place.character.npc == foes]
    encounters.answer(access, side, key=request.key)
    return request.close_dialog()


@view("POST")
def reveal(request: PageRequest, campaign_id: str) -> HttpResponse:
    """Shows the players several combatants."""
    require_gm(access := request.access(campaign_id))
    for place in encounters.view(access).order:
        if place.id in request.http.GET.getlist("character"):
            characters.reveal(access, place.id)
    return request.close_dialog()


@view("POST")
def automatic(request: PageRequest, campaign_id: str) -> HttpResponse:
    encounters.set_automatic(request.access(campaign_id), bool(request.text("on")), key=request.key)
    return request.close_dialog()


@view("POST")
def end(request: PageRequest, campaign_id: str) -> HttpResponse:
    encounters.end(request.access(campaign_id), key=request.key)
    return request.close_dialog()
