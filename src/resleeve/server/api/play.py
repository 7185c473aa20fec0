"""Actions, rolls, undo and the log."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Any, NotRequired

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.errors import Refused
from resleeve.core.model import EMPTY, Foreign, Map, Model, Name
from resleeve.rules.common.action import Result
from resleeve.rules.common.edits import RollDice
from resleeve.rules.common.events import Event
from resleeve.rules.games import sheet
from resleeve.server import limits
from resleeve.server.api.parameters import (
    ActionJson,
    AnyCharacter,
    CampaignArg,
    CampaignAsGM,
    CharacterArg,
    Edit,
    Json,
    Key,
    Params,
    RawJson,
    Serial,
)
from resleeve.server.api.routing import Routes
from resleeve.server.api.shapes import (
    EntryData,
    EventData,
    SheetData,
    entry_data,
    events_data,
    sheet_data,
    sheet_of,
)
from resleeve.server.services import play, refusals, revealing, undo
from resleeve.server.services.documents import Notes
from resleeve.server.services.log import latest_entries
from resleeve.server.services.records import Kind, Record
from resleeve.server.web.requests import language_of
from resleeve.text import plain

router = Routes()


class Step(TypedDict):
    result: dict[str, Any]
    sheet: dict[str, Any]
    events: list[EventData]
    revision: NotRequired[int]


class Refusal(TypedDict):
    refused: str


class Steps(TypedDict):
    characters: dict[str, Step | Refusal]


class Log(TypedDict):
    entries: list[EntryData]


class Secrecy(Model):
    secret: bool = Field(False, description="Keep it out of the players' logs and streams. For GMs.")


class Acting(Secrecy, Edit):
    pass


class Together(Model):
    characters: tuple[Name, ...] = Field(max_length=limits.AT_ONCE)
    action: Map[str, Foreign]
    each: Map[Name, Map[str, Foreign]] = Field(
        EMPTY, description="More arguments by character, such as dice."
    )


class Undoing(Model):
    whole_batch: bool = Field(True, description="With false, what that step did to other characters stays.")


class Filters(Model):
    character: Name | None = None
    member: Name | None = None
    kind: Kind | None = None
    do: Name | None = None
    rolls_only: bool = False
    before: Serial | None = Field(None, description="The last `seq` of the page before.")
    limit: int = Field(30, ge=1, le=limits.LOG_PAGE)


def _step(language: str, result: Result, record: Record, events: Sequence[Event]) -> Step:
    return {
        "result": plain(result, language),
        "sheet": sheet_of(record, language),
        "events": events_data(events, language),
        "revision": record.revision,
    }


@router.post("/characters/{id}/actions")
def act(
    request: HttpRequest, target: CharacterArg, query: Params[Acting], body: ActionJson, key: Key
) -> Step:
    """Do one action. Another character is named by its id, and a catalogue entry by its id or name."""
    reply = partial(_step, language_of(request))
    with refusals.remembered(target.access, key, request.get_full_path() + sha256(request.body).hexdigest()):
        played = play.act(
            *target, body, key=key, secret=query.secret, base_revision=query.base_revision, reply=reply
        )
    step: Step = played.reply
    return step


@router.post("/characters/{id}/preview")
def preview(request: HttpRequest, target: CharacterArg, body: ActionJson) -> Step:
    """Try an action, and store nothing."""
    outcome, language = play.preview(*target, body), language_of(request)
    return {
        "result": plain(outcome.result, language),
        "sheet": plain(sheet(outcome.character).report(), language),
        "events": events_data(outcome.events, language),
    }


@router.post("/campaigns/{id}/actions")
def act_together(
    request: HttpRequest, access: CampaignArg, body: Json[Together], query: Params[Secrecy], key: Key
) -> Steps:
    """Do one action for several characters. A refusal for one does not stop the others."""
    language = language_of(request)
    reply = partial(_step, language)
    outcomes = play.act_together(
        access, body.characters, body.action, each=body.each, key=key, secret=query.secret, reply=reply
    )
    return {
        "characters": {
            id: Refusal(refused=plain(one.message, language)) if isinstance(one, Refused) else one.reply
            for id, one in outcomes.items()
        }
    }


@router.post("/campaigns/{id}/rolls")
def roll(
    request: HttpRequest, access: CampaignArg, body: RawJson[RollDice], query: Params[Secrecy], key: Key
) -> EntryData:
    """Roll any dice, without a character."""
    return entry_data(access, play.roll(access, body, key=key, secret=query.secret), language_of(request))


@router.post("/characters/{id}/undo")
def undo_last(request: HttpRequest, target: AnyCharacter, key: Key) -> SheetData:
    """Undo the character's latest action, or its deletion. Only a GM undoes a roll or another's action."""
    undone = undo.undo_last(target.access, target.record.id, key=key)
    return sheet_data(target.access, undone.record, language_of(request))


@router.get("/campaigns/{id}/log")
def read_log(request: HttpRequest, access: CampaignArg, query: Params[Filters]) -> Log:
    """The entries that you may read, newest first."""
    entries = latest_entries(
        access,
        character=query.character,
        author=query.member,
        kinds=[query.kind] if query.kind else [],
        do=query.do,
        rolls_only=query.rolls_only,
        before=query.before,
        limit=query.limit,
    )
    return {"entries": [entry_data(access, entry, language_of(request)) for entry in entries]}


@router.post("/campaigns/{id}/log/{int:seq}/undo")
def undo_entry(
    request: HttpRequest, access: CampaignArg, seq: int, query: Params[Undoing], key: Key
) -> EntryData:
    """Undo an entry's step. It is refused while a later one stands on any of its characters."""
    entry = undo.undo_entry(access, seq, whole_batch=query.whole_batch, key=key)
    return entry_data(access, entry, language_of(request))


@router.post("/campaigns/{id}/log/{int:seq}/reveal")
def reveal_entry(request: HttpRequest, access: CampaignArg, seq: int, key: Key) -> EntryData:
    """Repeat a secret action or roll for everyone. For GMs."""
    return entry_data(access, revealing.reveal_entry(access, seq, key=key), language_of(request))


@router.post("/campaigns/{id}/notes/reveal")
def reveal_note(request: HttpRequest, access: CampaignAsGM, body: Json[Notes], key: Key) -> EntryData:
    """Put a text, such as a part of the GM's notes, into everyone's log. For GMs."""
    return entry_data(access, revealing.reveal_note(access, body.text, key=key), language_of(request))
