"""Adding foes to a campaign, and encounters that are saved for later."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.model import Model, Prose
from resleeve.library.foes import Copies
from resleeve.server.api.parameters import CampaignAsGM, CharacterAsGM, Edit, Json, Key, Params
from resleeve.server.api.routing import Routes
from resleeve.server.services import foes, saved_encounters
from resleeve.server.services.foes import Wanted
from resleeve.server.services.records import Record
from resleeve.server.services.saved_encounters import Plan, SavedEncounter
from resleeve.server.web.requests import language_of

router = Routes()
_FIGHT = "Add them to the fight, or start one with them and the party."


class NewFoes(Wanted):
    fight: bool = Field(False, description=_FIGHT)


class StatBlock(Model):
    text: Prose


class Duplicates(Model):
    count: Copies = 1
    hidden: bool | None = Field(None, description="By default as the original is.")
    fight: bool = Field(False, description=_FIGHT)


class MadeData(TypedDict):
    ids: list[str]
    names: list[str]


class FoeData(TypedDict):
    foe: dict[str, Any]


class SavedData(TypedDict):
    id: str
    name: str
    foes: list[dict[str, Any]]
    revision: int


class SavedList(TypedDict):
    encounters: list[SavedData]


def _made(records: Sequence[Record]) -> MadeData:
    return {"ids": [one.id for one in records], "names": [one.name for one in records]}


def _saved(one: SavedEncounter) -> SavedData:
    groups = [group.model_dump(mode="json", exclude_none=True) for group in one.plan.foes]
    return {"id": one.id, "name": one.plan.name, "foes": groups, "revision": one.revision}


@router.post("/campaigns/{id}/foes")
def add_foes(request: HttpRequest, access: CampaignAsGM, body: Json[NewFoes], key: Key) -> MadeData:
    """Make NPCs of a catalogue's `foe`, or of the stat block in `text`. One undo takes all back. For GMs."""
    return _made(foes.add(access, [body], language=language_of(request), fight=body.fight, key=key))


@router.post("/campaigns/{id}/foes/read")
def read_stat_block(request: HttpRequest, access: CampaignAsGM, body: Json[StatBlock]) -> FoeData:
    """What is understood of a stat block, as an entry for the homebrew. It stores nothing. For GMs."""
    return {"foe": foes.entry_of(access, Wanted(text=body.text)).to_data()}


@router.post("/characters/{id}/duplicate")
def duplicate_npc(request: HttpRequest, target: CharacterAsGM, body: Json[Duplicates], key: Key) -> MadeData:
    """Make unhurt copies of an NPC. For GMs."""
    access, id = target.access, target.record.id
    return _made(foes.duplicate(access, id, body.count, hidden=body.hidden, fight=body.fight, key=key))


@router.get("/campaigns/{id}/encounters")
def list_saved_encounters(request: HttpRequest, access: CampaignAsGM) -> SavedList:
    """The encounters that are saved for later. For GMs."""
    return {"encounters": [_saved(one) for one in saved_encounters.every(access)]}


@router.post("/campaigns/{id}/encounters")
def save_encounter(
    request: HttpRequest, access: CampaignAsGM, body: Json[Plan], query: Params[Edit]
) -> SavedData:
    """Save an encounter, in place of any with its name. Its `foes` are as for adding foes. For GMs."""
    return _saved(saved_encounters.save(access, body, base_revision=query.base_revision))


@router.delete("/campaigns/{id}/encounters/{encounter}")
def delete_saved_encounter(request: HttpRequest, access: CampaignAsGM, encounter: str) -> SavedList:
    """Delete a saved encounter. Foes that were made from it stay. For GMs."""
    saved_encounters.remove(access, encounter)
    return {"encounters": [_saved(one) for one in saved_encounters.every(access)]}


@router.post("/campaigns/{id}/encounters/{encounter}/start")
def start_saved_encounter(request: HttpRequest, access: CampaignAsGM, encounter: str, key: Key) -> MadeData:
    """Make a saved encounter's foes, and start the fight with the party or add them to it. For GMs."""
    return _made(saved_encounters.start(access, encounter, language=language_of(request), key=key))
