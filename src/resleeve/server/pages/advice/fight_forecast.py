"""The GM's forecast of a fight. The page keeps the tally, and asks for more until all are played."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from pydantic import ValidationError

from resleeve.advice import fight_report
from resleeve.advice.fight_forecast import Sample, Tally, tactic
from resleeve.core.errors import InputError, Refused
from resleeve.core.model import Model, Prose
from resleeve.core.validation import validate
from resleeve.library.foes import stem_of
from resleeve.rules.common.character import Character
from resleeve.rules.common.waiting import checksum
from resleeve.server.errors import Busy, NotFound, status_of
from resleeve.server.pages.advice.fight_form import Picked
from resleeve.server.pages.page_request import PageRequest, view, with_status
from resleeve.server.services import characters, encounters, fight_forecasts
from resleeve.server.services.access import CampaignAccess, require_gm

_FIRST_SECONDS, _LATER_SECONDS = 0.3, 1.0
_WORTH_COMPARING = 30
"""A run that was broken off after fewer fights is not kept as the one before."""


class Run(Model):
    """A forecast as far as it has come."""

    key: int
    """A checksum of all that it depends on."""
    party: Prose
    foes: Prose
    tally: Tally


def _gm(request: PageRequest, campaign_id: str) -> CampaignAccess:
    require_gm(access := request.access(campaign_id))
    return access


@view("GET")
def page(request: PageRequest, campaign_id: str) -> HttpResponse:
    """It starts with the fight that is running, or else with the whole party."""
    access = _gm(request, campaign_id)
    picked, cards = Picked(request, access), characters.cards(access)
    fighting = [place.character for place in encounters.view(access).order]
    if not picked.party:
        picked.party = [one.id for one in fighting if not one.npc] or [one.id for one in cards if not one.npc]
    if not (picked.foes or picked.counts):
        picked.foes = [one.id for one in fighting if one.npc]
    told = tactic(access.campaign.ruleset)
    return request.page("advice/fight.html", access, cards=cards, picked=picked, tactic=told)


@view("POST")
def answer(request: PageRequest, campaign_id: str) -> HttpResponse:
    """Plays more fights, or starts anew if anything has changed."""
    access = _gm(request, campaign_id)
    picked, run, before = Picked(request, access), _carried(request, "run"), _carried(request, "before")
    values: dict[str, Any] = {"reason": None, "fights": 0, "added": bool(request.text("add"))}
    status = 200
    try:
        if picked.complete:
            sample = validate(Sample, {"fights": picked.fights})
            run, before = _played_on(request, access, picked, sample, run, before)
            lines = fight_report.lines(run.tally, before.tally if before else None)
            values |= {"lines": lines, "fights": sample.fights}
        else:
            fight_forecasts.warm_up(access)
    except (InputError, Refused, Busy, NotFound) as error:
        values["reason"], status = error.message, status_of(error)
    response = request.fragment("advice/fight_answer.html", picked=picked, run=run, before=before, **values)
    return with_status(response, status)


def _played_on(
    request: PageRequest,
    access: CampaignAccess,
    picked: Picked,
    sample: Sample,
    run: Run | None,
    before: Run | None,
) -> tuple[Run, Run | None]:
    copies = picked.copies()
    found = fight_forecasts.matchup(access, picked.party, picked.foes, copies, request.language)
    key = zlib.crc32(json.dumps([picked.party, picked.foes, found.revisions, checksum(*copies)]).encode())
    if run is None or run.key != key or run.tally.fights > sample.fights:
        if run and run.key != key and run.tally.fights >= min(_WORTH_COMPARING, sample.fights):
            before = run
        run = Run(key=key, party=_listed(found.sides.party), foes=_listed(found.sides.foes), tally=Tally())
    seconds = _LATER_SECONDS if run.tally.fights else _FIRST_SECONDS
    return run.replace(tally=fight_forecasts.continued(found, sample, run.tally, seconds)), before


def _carried(request: PageRequest, name: str) -> Run | None:
    try:
        run = Run.model_validate_json(request.text(name))
    except ValidationError:
        return None
    return run if run.tally.fights and run.tally.adds_up else None


def _listed(side: Iterable[Character]) -> str:
    """Such as `Ada, 4 × Ghoul`."""
    names = [one.name for one in side]
    counts = Counter(map(stem_of, names))
    listed = (
        name if (count := counts[stem_of(name)]) == 1 else f"{count} × {stem_of(name)}" for name in names
    )
    return ", ".join(dict.fromkeys(listed))
