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
def page(request: PageRequest) -> HttpResponse:
    visitor = request.visitor
    return request.page(
        "home.html",
        visitor=visitor,
        rulesets=RULESETS,
        accesses=campaigns.accesses_of(visitor),
        deleted=campaigns.accesses_of(visitor, deleted=True),
    )


@view("GET", "POST")
def new_campaign(request: PageRequest, ruleset: str) -> HttpResponse:
    require_signed_in(request.visitor)
    require_owner(request.visitor)
    rules = game(ruleset)

    def create(answers: dict[str, Any]) -> HttpResponse:
        access = campaigns.create(
            request.visitor, {**campaign_data(answers, rules), "ruleset": ruleset}, key=request.key
        )
        return request.go(f"/campaigns/{access.campaign.id}")

    values = {"openness": "sheet", **rules.campaign_options().model_dump(mode="json")}
    title = msg("home.new_campaign_of", game=msg(f"common.game.{ruleset}"))
    return ask(request, title, campaign_controls(rules), create, values=values, submit=msg("home.start"))


@view("POST")
def demo(request: PageRequest, ruleset: str) -> HttpResponse:
    """A campaign with the game's ready characters. While it stands under its name, it is opened again."""
    name = say(msg(f"home.demo_name.{game(ruleset).key}"), request.language)
    require_signed_in(request.visitor)
    require_owner(request.visitor)
    with atomic():
        access = next(
            (one for one in campaigns.accesses_of(request.visitor) if one.campaign.name == name), None
        )
        if access is None:
            access = campaigns.create(
                request.visitor, {"name": name, "ruleset": ruleset, "options": _DEMO_OPTIONS[ruleset]}
            )
            for character in ready_characters(ruleset).values():
                characters.create(access, character)
    return request.go(f"/campaigns/{access.campaign.id}")
