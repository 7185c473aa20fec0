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
from resleeve.server.services.catalogues import catalogue_set
from resleeve.text import say


@cache
def _ready(ruleset: str) -> Mapping[str, Character]:
    return ready_characters(ruleset)


def _spent(ready: Character) -> Number:
    rules = game(ready.ruleset)
    return rules.funds(rules.new(ready.name, ready.options)) - rules.funds(ready)


def _access(request: PageRequest, campaign_id: str) -> tuple[CampaignAccess, bool]:
    """With whether the character is to be an NPC."""
    access, npc = request.access(campaign_id), bool(request.http.GET.get("npc"))
    require_player(access)
    if npc:
        require_gm(access)
    return access, npc


def _started(access: CampaignAccess, start: str, name: str) -> Character:
    """Still in creation, with this campaign's budget and money. A ready one has paid for its things."""
    campaign = access.campaign
    rules = game(campaign.ruleset)
    if start not in _ready(campaign.ruleset):
        checked = new_character(campaign.ruleset, name or None)
        blank: Character = rules.new(checked.name, campaign.options)
        return blank
    ready = new_character(start, name or None)
    blank = rules.new(ready.name, campaign.options)
    left = rules.funds(blank) - _spent(ready)
    if left < 0 and not access.gm:
        raise Refused(msg("builders.ready_too_dear", price=_spent(ready), funds=rules.funds(blank)))
    budget = {"reputation": blank.reputation} if hasattr(blank, "reputation") else {}
    return ready.replace(creating=True, **{rules.purse: max(0, left)}, **budget)


@view("GET", "POST")
def new(request: PageRequest, campaign_id: str) -> HttpResponse:
    access, npc = _access(request, campaign_id)
    ready, start, name = _ready(access.campaign.ruleset), request.text("start"), request.text("name").strip()
    shown = {"access": access, "npc": npc, "ready": ready, "start": start, "name": name}
    if not request.posted:
        return request.part("builders/new.html", bad_name=None, refusal=None, **shown)
    try:
        record = characters.create(access, _started(access, start, name), npc=npc, key=request.key)
    except InputError as error:
        problems = {"bad_name": error.problems[0].cause, "refusal": None}
        return failing(request.part("builders/new.html", **problems, **shown), status_of(error))
    except Refused as error:
        problems = {"bad_name": None, "refusal": error.message}
        return failing(request.part("builders/new.html", **problems, **shown), status_of(error))
    return request.go(f"/characters/{record.id}/build{'?step=review' if start in ready else ''}")


@view("GET", "POST")
def from_file(request: PageRequest, campaign_id: str) -> HttpResponse:
    access, npc = _access(request, campaign_id)

    def handle(name: str, content: bytes) -> HttpResponse:
        document = parse(content, source=name)
        with document.placing():
            character = characters.fitted(access.campaign, document.data)
        return request.go(f"/characters/{characters.create(access, character, npc=npc, key=request.key).id}")

    return ask_for_file(request, msg("builders.from_file"), msg("builders.file"), ".yaml,.yml,.json", handle)


@view("GET", "POST")
def from_foe(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    require_gm(access)
    if access.campaign.ruleset != "phasesix":
        raise not_found()
    if request.posted:
        foe = catalogue_set(access).get("foes", request.text("foe"))
        name = free_id(say(foe.label, request.language), (card.name for card in characters.cards(access)))
        record = characters.create(access, foe_character(foe, name=name), npc=True, key=request.key)
        return request.finished(toast=msg("journal.character_created", name=record.name))
    options = access.campaign.options
    filters = Filters(extensions=getattr(options, "extensions", None))
    found = catalogue_set(access).search(
        "phasesix",
        request.text("q"),
        "foes",
        getattr(options, "epoch", None),
        filters,
        PAGE + 1,
        language=request.language,
    )
    return request.part(
        "builders/foes_found.html" if "q" in request.http.GET else "builders/foes.html",
        foes=[(one.entry, facts("foes", one.entry)) for one in found[:PAGE]],
        cut_short=len(found) > PAGE,
        path=request.http.path,
    )
