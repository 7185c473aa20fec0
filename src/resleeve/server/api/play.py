"""Actions, rolls, undo and the log."""

from collections.abc import Sequence
from typing import Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.errors import Refused
from resleeve.core.model import EMPTY, Foreign, Map, Model, Name
from resleeve.core.validation import validate
from resleeve.rules.common.action import Result
from resleeve.rules.common.edits import RollDice
from resleeve.rules.common.events import Event
from resleeve.rules.games import sheet
from resleeve.server import limits
from resleeve.server.api.queries import Edit, Serial
from resleeve.server.api.routing import Call, route
from resleeve.server.api.shapes import (
    EntryData,
    EventData,
    SheetData,
    entry_data,
    events_data,
    sheet_data,
    sheet_of,
)
from resleeve.server.services import journal, play, refusals, revealing, undo
from resleeve.server.services.access import require_gm
from resleeve.server.services.documents import Notes
from resleeve.server.services.records import Kind, Record
from resleeve.server.store.serialization import digest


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


def _replying(call: Call) -> play.Reply:
    def reply(result: Result, record: Record, events: Sequence[Event]) -> Step:
        return {
            "result": call.plain(result),
            "sheet": sheet_of(record, call.language),
            "events": events_data(events, call.language),
            "revision": record.revision,
        }

    return reply


@route("POST", "/characters/{id}/actions", body="action", query=Acting, keyed=True)
def act(call: Call) -> Step:
    """Do one action. Another character is named by its id, and a catalogue entry by its id or name."""
    access, record = call.character()
    asked = call.query(Acting)
    request = call.request.get_full_path() + digest(call.request.body)
    with refusals.remembered(access, call.key, request):
        played = play.act(
            access,
            record,
            call.body,
            key=call.key,
            secret=asked.secret,
            base_revision=asked.base_revision,
            reply=_replying(call),
        )
    step: Step = played.reply
    return step


@route("POST", "/characters/{id}/preview", body="action")
def preview(call: Call) -> Step:
    """Try an action, and store nothing."""
    outcome = play.preview(*call.character(), call.body)
    return {
        "result": call.plain(outcome.result),
        "sheet": call.plain(sheet(outcome.character).report()),
        "events": events_data(outcome.events, call.language),
    }


@route("POST", "/campaigns/{id}/actions", body=Together, query=Secrecy, keyed=True)
def act_together(call: Call) -> Steps:
    """Do one action for several characters. A refusal for one does not stop the others."""
    access, asked, secret = call.access, validate(Together, call.body), call.query(Secrecy).secret
    outcomes = play.act_together(
        access,
        asked.characters,
        asked.action,
        each=asked.each,
        key=call.key,
        secret=secret,
        reply=_replying(call),
    )
    return {
        "characters": {
            id: Refusal(refused=call.plain(one.message)) if isinstance(one, Refused) else one.reply
            for id, one in outcomes.items()
        }
    }


@route("POST", "/campaigns/{id}/rolls", body=RollDice, query=Secrecy, keyed=True)
def roll(call: Call) -> EntryData:
    """Roll any dice, without a character."""
    entry = play.roll(call.access, call.body, key=call.key, secret=call.query(Secrecy).secret)
    return entry_data(call.access, entry, call.language)


@route("POST", "/characters/{id}/undo", keyed=True)
def undo_last(call: Call) -> SheetData:
    """Undo the character's latest action, or its deletion. Only a GM undoes a roll or another's action."""
    access, record = call.character(deleted_too=True)
    return sheet_data(access, undo.undo_last(access, record.id, key=call.key).record, call.language)


@route("GET", "/campaigns/{id}/log", query=Filters)
def read_log(call: Call) -> Log:
    """The entries that you may read, newest first."""
    access, asked = call.access, call.query(Filters)
    entries = journal.log(
        access,
        character=asked.character,
        author=asked.member,
        kinds=[asked.kind] if asked.kind else [],
        do=asked.do,
        rolls_only=asked.rolls_only,
        before=asked.before,
        limit=asked.limit,
    )
    return {"entries": [entry_data(access, entry, call.language) for entry in entries]}


@route("POST", "/campaigns/{id}/log/{seq}/undo", query=Undoing, keyed=True)
def undo_entry(call: Call) -> EntryData:
    """Undo an entry's step. It is refused while a later one stands on any of its characters."""
    entry = undo.undo_entry(
        call.access, call.path["seq"], whole_batch=call.query(Undoing).whole_batch, key=call.key
    )
    return entry_data(call.access, entry, call.language)


@route("POST", "/campaigns/{id}/log/{seq}/reveal", keyed=True)
def reveal_entry(call: Call) -> EntryData:
    """Repeat a secret action or roll for everyone. For GMs."""
    return entry_data(
        call.access, revealing.reveal_entry(call.access, call.path["seq"], key=call.key), call.language
    )


@route("POST", "/campaigns/{id}/notes/reveal", body=Notes, keyed=True)
def reveal_note(call: Call) -> EntryData:
    """Put a text, such as a part of the GM's notes, into everyone's log. For GMs."""
    require_gm(call.access)
    entry = revealing.reveal_note(call.access, validate(Notes, call.body).text, key=call.key)
    return entry_data(call.access, entry, call.language)
