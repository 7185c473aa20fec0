"""Where a campaign's new character comes from: a blank sheet, a ready one, a file or a foe."""

from collections.abc import Mapping
from functools import cache

from django.http import HttpResponse

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.core.model import Number
from resleeve.formats.documents import parse
from resleeve.library.facts import facts
from resleeve.library.new_characters import new_character
from resleeve.library.starter import ready_characters
from resleeve.library.summaries import Filters
from resleeve.rules.common.character import Character, free_id
from resleeve.rules.games import game
from resleeve.rules.phasesix.foes import foe_character
from resleeve.server.errors import not_found, status_of
from resleeve.server.pages.builders.catalogue_picker import PAGE
from resleeve.server.pages.form_dialog import ask_for_file
from resleeve.server.pages.page_request import PageRequest, failing, view
from resleeve.server.services import characters
from resleeve.server.services.access import CampaignAccess, require_gm, require_player
from resleeve.server.services.catalogues import shelf
from resleeve.text import say


@cache
def _ready(ruleset: str) -> Mapping[str, Character]:
    return ready_characters(ruleset)


def _spent(ready: Character) -> Number:
    rules = game(ready.ruleset)
    return rules.funds(rules.new(ready.name, ready.options)) - rules.funds(ready)


def _seat(visit: PageRequest, campaign_id: str) -> tuple[CampaignAccess, bool]:
    """With whether the character is to be an NPC."""
    seat, npc = visit.seat(campaign_id), bool(visit.request.GET.get("npc"))
    require_player(seat)
    if npc:
        require_gm(seat)
    return seat, npc


def _started(seat: CampaignAccess, start: str, name: str) -> Character:
    """Still in creation, with this campaign's budget and money. A ready one has paid for its things."""
    campaign = seat.campaign
    rules = game(campaign.ruleset)
    if start not in _ready(campaign.ruleset):
        checked = new_character(campaign.ruleset, name or None)
        blank: Character = rules.new(checked.name, campaign.options)
        return blank
    ready = new_character(start, name or None)
    blank = rules.new(ready.name, campaign.options)
    left = rules.funds(blank) - _spent(ready)
    if left < 0 and not seat.gm:
        raise Refused(msg("builders.ready_too_dear", price=_spent(ready), funds=rules.funds(blank)))
    budget = {"reputation": blank.reputation} if hasattr(blank, "reputation") else {}
    return ready.replace(creating=True, **{rules.purse: max(0, left)}, **budget)


@view("GET", "POST")
def new(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat, npc = _seat(visit, campaign_id)
    ready, start, name = _ready(seat.campaign.ruleset), visit.text("start"), visit.text("name").strip()
    shown = {"seat": seat, "npc": npc, "ready": ready, "start": start, "name": name}
    if not visit.posted:
        return visit.part("builders/new.html", bad_name=None, refusal=None, **shown)
    try:
        record = characters.create(seat, _started(seat, start, name), npc=npc, key=visit.key)
    except InputError as error:
        problems = {"bad_name": error.problems[0].cause, "refusal": None}
        return failing(visit.part("builders/new.html", **problems, **shown), status_of(error))
    except Refused as error:
        problems = {"bad_name": None, "refusal": error.message}
        return failing(visit.part("builders/new.html", **problems, **shown), status_of(error))
    return visit.go(f"/characters/{record.id}/build{'?step=review' if start in ready else ''}")


@view("GET", "POST")
def from_file(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat, npc = _seat(visit, campaign_id)

    def handle(name: str, content: bytes) -> HttpResponse:
        document = parse(content, source=name)
        with document.placing():
            character = characters.fitted(seat.campaign, document.data)
        return visit.go(f"/characters/{characters.create(seat, character, npc=npc, key=visit.key).id}")

    return ask_for_file(visit, msg("builders.from_file"), msg("builders.file"), ".yaml,.yml,.json", handle)


@view("GET", "POST")
def from_foe(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    require_gm(seat)
    if seat.campaign.ruleset != "phasesix":
        raise not_found()
    if visit.posted:
        foe = shelf(seat).get("foes", visit.text("foe"))
        name = free_id(say(foe.label, visit.language), (card.name for card in characters.cards(seat)))
        record = characters.create(seat, foe_character(foe, name=name), npc=True, key=visit.key)
        return visit.finished(toast=msg("journal.character_created", name=record.name))
    options = seat.campaign.options
    filters = Filters(extensions=getattr(options, "extensions", None))
    found = shelf(seat).search(
        "phasesix",
        visit.text("q"),
        "foes",
        getattr(options, "epoch", None),
        filters,
        PAGE + 1,
        language=visit.language,
    )
    return visit.part(
        "builders/foes_found.html" if "q" in visit.request.GET else "builders/foes.html",
        foes=[(one.entry, facts("foes", one.entry)) for one in found[:PAGE]],
        cut_short=len(found) > PAGE,
        path=visit.request.path,
    )
