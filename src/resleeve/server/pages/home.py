"""The first page: one's campaigns, and for the owner new ones and the demos."""

from typing import Any

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.library.starter import ready_characters
from resleeve.rules.games import RULESETS, game
from resleeve.server.pages.form_dialog import ask
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.table.settings import campaign_controls, campaign_data
from resleeve.server.services import campaigns, characters
from resleeve.server.services.access import require_owner
from resleeve.server.services.authentication import require_signed_in
from resleeve.server.store.transactions import atomic
from resleeve.text import say

_DEMO_OPTIONS = {"phasesix": {"epoch": "victorian", "magic": True}, "eclipse": {}}


@view("GET")
def page(visit: PageRequest) -> HttpResponse:
    visitor = visit.visitor
    return visit.page(
        "home.html",
        visitor=visitor,
        rulesets=RULESETS,
        seats=campaigns.seats_of(visitor),
        deleted=campaigns.seats_of(visitor, deleted=True),
    )


@view("GET", "POST")
def new_campaign(visit: PageRequest, ruleset: str) -> HttpResponse:
    require_signed_in(visit.visitor)
    require_owner(visit.visitor)
    rules = game(ruleset)

    def create(answers: dict[str, Any]) -> HttpResponse:
        seat = campaigns.create(
            visit.visitor, {**campaign_data(answers, rules), "ruleset": ruleset}, key=visit.key
        )
        return visit.go(f"/campaigns/{seat.campaign.id}")

    values = {"openness": "sheet", **rules.campaign_options().model_dump(mode="json")}
    title = msg("home.new_campaign_of", game=msg(f"common.game.{ruleset}"))
    return ask(visit, title, campaign_controls(rules), create, values=values, submit=msg("home.start"))


@view("POST")
def demo(visit: PageRequest, ruleset: str) -> HttpResponse:
    """A campaign with the game's ready characters. While it stands under its name, it is opened again."""
    name = say(msg(f"home.demo_name.{game(ruleset).key}"), visit.language)
    require_signed_in(visit.visitor)
    require_owner(visit.visitor)
    with atomic():
        seat = next((one for one in campaigns.seats_of(visit.visitor) if one.campaign.name == name), None)
        if seat is None:
            seat = campaigns.create(
                visit.visitor, {"name": name, "ruleset": ruleset, "options": _DEMO_OPTIONS[ruleset]}
            )
            for character in ready_characters(ruleset).values():
                characters.create(seat, character)
    return visit.go(f"/campaigns/{seat.campaign.id}")
