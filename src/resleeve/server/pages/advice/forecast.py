"""A campaign's advice, and the adventures that its GM lays out, saves and compares."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.model import Model, Name
from resleeve.core.validation import validate
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.rolls import therapist_level
from resleeve.rules.eclipse.sanity import PROPER_THERAPIST
from resleeve.server.errors import not_found
from resleeve.server.pages.advice.answers import answer_url, answered
from resleeve.server.pages.advice.drafts import Draft, ask_for_step, rearranged
from resleeve.server.pages.form_dialog import ask
from resleeve.server.pages.forms import Surroundings, controls_for
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.services import adventures, advice, characters
from resleeve.server.services.access import CampaignAccess, Sight, controls, require_gm, sight
from resleeve.server.services.adventures import Adventure, Saved
from resleeve.server.services.parsing import is_workable
from resleeve.server.services.records import Record

STEPS = ("fright", "relax", "end_day", "shake", "downtime")
MOST_COMPARED = 4


class Title(Model):
    area = "advice_page"

    name: Name


def _seat(visit: PageRequest, campaign_id: str) -> CampaignAccess:
    seat = visit.seat(campaign_id)
    require_gm(seat)
    if seat.campaign.ruleset != "eclipse":
        raise not_found()
    return seat


def _path(seat: CampaignAccess) -> str:
    return f"/campaigns/{seat.campaign.id}/advice/adventure"


def _draft(visit: PageRequest, campaign_id: str) -> Draft:
    seat = _seat(visit, campaign_id)
    return Draft.of(visit, seat, None, _path(seat), STEPS)


def _opened(seat: CampaignAccess, saved: Saved) -> Draft:
    kept = {"name": saved.name, "revision": str(saved.revision)}
    return Draft(seat, None, _path(seat), STEPS, saved.adventure, kept)


def _party(seat: CampaignAccess) -> list[Record]:
    return [record for record in characters.party(seat) if not record.npc and is_workable(record.character)]


def _blank(seat: CampaignAccess) -> Draft:
    """With the party's own therapist, if it has one."""
    egos = (record.character for record in _party(seat))
    levels = [therapist_level(ego) or 0 for ego in egos if isinstance(ego, EclipseCharacter)]
    return Draft(seat, None, _path(seat), STEPS, Adventure(therapist=max([PROPER_THERAPIST, *levels])), {})


@view("GET")
def overview(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    cards = [card for card in characters.cards(seat) if sight(seat, card) == Sight.SHEET]
    forecasts = seat.gm and seat.campaign.ruleset == "eclipse"
    return visit.page(
        "advice/overview.html",
        seat,
        cards=sorted(cards, key=lambda card: (not controls(seat, card), card.npc)),
        blank=_blank(seat) if forecasts else None,
        saved=[_opened(seat, one) for one in adventures.every(seat)] if forecasts else [],
    )


@view("GET")
def adventure(visit: PageRequest, campaign_id: str) -> HttpResponse:
    draft = _draft(visit, campaign_id)
    stored = {one.name: one.adventure for one in adventures.every(draft.seat)}.get(draft.kept.get("name", ""))
    return rearranged(visit, draft) or visit.page(
        "advice/adventure.html", draft.seat, draft=draft, stored=stored
    )


@view("GET", "POST")
def step(visit: PageRequest, campaign_id: str) -> HttpResponse:
    return ask_for_step(visit, _draft(visit, campaign_id))


@view("GET")
def answer(visit: PageRequest, campaign_id: str) -> HttpResponse:
    draft = _draft(visit, campaign_id)

    def work() -> dict[str, Any]:
        party = _party(draft.seat)
        found = advice.forecast(draft.seat, party, draft.actions(), draft.script.therapist)
        return {"forecasts": list(zip(party, found, strict=True))}

    return answered(visit, "advice/forecast_answer.html", work)


@view("GET", "POST")
def save(visit: PageRequest, campaign_id: str) -> HttpResponse:
    draft = _draft(visit, campaign_id)
    seat, opened = draft.seat, draft.kept.get("name")
    revisions = {one.name: one.revision for one in adventures.every(seat)}

    def handle(data: dict[str, Any]) -> HttpResponse:
        name = validate(Title, data).name
        if name != opened and name in revisions:
            raise InputError(msg("advice_page.name_taken")).inside("name")
        draft.actions()
        base = (visit.number("revision") or 0) if name in revisions else 0
        saved = _opened(seat, adventures.save(seat, name, draft.script, base))
        return visit.finished() if saved == draft else visit.go(saved.url())

    revision = revisions.get(opened or "", 0) if visit.posted else visit.number("revision")
    asked = controls_for(Title, Surroundings())
    intro = msg("advice_page.save_help") if opened else None
    return ask(
        visit, msg("advice_page.save"), asked, handle, values={"name": opened}, intro=intro, revision=revision
    )


@view("POST")
def delete(visit: PageRequest, campaign_id: str) -> HttpResponse:
    """It stays on the page as an unsaved draft, so that saving it again takes the deletion back."""
    seat = _seat(visit, campaign_id)
    saved = adventures.get(seat, visit.text("name"))
    adventures.remove(seat, saved.name)
    return visit.go(replace(_opened(seat, saved), kept={}).url())


@view("GET")
def compare(visit: PageRequest, campaign_id: str) -> HttpResponse:
    return visit.page("advice/compare.html", _seat(visit, campaign_id), answer=answer_url(visit))


@view("GET")
def compared(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = _seat(visit, campaign_id)

    def work() -> dict[str, Any]:
        names = list(dict.fromkeys(visit.request.GET.getlist("name")))
        if not 2 <= len(names) <= MOST_COMPARED:
            raise InputError(msg("advice_page.pick_some", most=MOST_COMPARED))
        party, drafts = _party(seat), [_opened(seat, adventures.get(seat, name)) for name in names]
        found = [advice.forecast(seat, party, one.actions(), one.script.therapist) for one in drafts]
        return {"drafts": drafts, "party": list(zip(party, zip(*found, strict=True), strict=True))}

    return answered(visit, "advice/compare_answer.html", work)
