"""The odds of a few steps for one character."""

from django.http import HttpResponse

from resleeve.rules.implants.game_interface import Augmented
from resleeve.server.pages.advice.answers import answered
from resleeve.server.pages.advice.drafts import Draft, ask_for_step, rearranged
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import advice, characters
from resleeve.server.services.records import Record

_STEPS = {
    "phasesix": ("check", "cast", "rest", "heal", "downtime"),
    "eclipse": ("roll", "fright", "shake", "relax", "end_day", "rest", "downtime"),
}


def _draft(request: PageRequest, character_id: str) -> tuple[Draft, Record]:
    access, record = characters.find(request.visitor, character_id)
    me = record.character
    assert isinstance(me, Augmented)
    implants = me.body().implants
    possible = {
        "activate": any(implant.activation == "active" for implant in implants),
        "deactivate": any(implant.activation == "active" for implant in implants),
        "recharge": any(implant.charges is not None for implant in implants),
        "install": me.spares,
        "remove": implants,
        "resleeve": len(getattr(me, "morphs", ())) > 1,
        "restore": getattr(me, "backups", ()),
    }
    kinds = [*_STEPS[me.ruleset], *(do for do, offered in possible.items() if offered)]
    return Draft.of(request, access, me, f"/characters/{record.id}/advice/odds", kinds), record


@view("GET")
def page(request: PageRequest, character_id: str) -> HttpResponse:
    draft, record = _draft(request, character_id)
    return rearranged(request, draft) or request.page(
        "advice/odds.html", draft.access, record=record, draft=draft
    )


@view("GET", "POST")
def step(request: PageRequest, character_id: str) -> HttpResponse:
    return ask_for_step(request, _draft(request, character_id)[0])


@view("GET")
def answer(request: PageRequest, character_id: str) -> HttpResponse:
    draft, record = _draft(request, character_id)
    return answered(
        request,
        "advice/odds_answer.html",
        lambda: {"odds": advice.odds(draft.access, record, draft.actions())},
    )
