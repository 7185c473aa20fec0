"""The buttons that move a fight on. Each acts at one tap, and the page shows what came of it."""

from contextlib import suppress

from django.http import HttpResponse

from resleeve.rules.fights import TurnIsOver
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import encounters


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
def settle(request: PageRequest, campaign_id: str) -> HttpResponse:
    encounters.settle(request.access(campaign_id), key=request.key)
    return request.close_dialog()
