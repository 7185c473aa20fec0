"""The shapes that several routes share. Their keys are public: add to them, and never rename one."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from resleeve.rules.common.events import Event, Tone
from resleeve.server.services import approvals
from resleeve.server.services.access import CampaignAccess, Sight, may_undo, sight
from resleeve.server.services.records import CharacterSummary, Entry, Kind, Openness, Record, Role
from resleeve.text import plain, say


class Character(TypedDict):
    """A character of any game, as in a file. `openapi` fills in the schema."""


class Action(TypedDict):
    """An action of any game. `openapi` fills in the schema."""


class Done(TypedDict):
    pass


class ProblemData(TypedDict):
    place: str
    cause: str


class Error(TypedDict):
    detail: str
    code: str
    refused: NotRequired[str]
    problems: NotRequired[list[ProblemData]]


class CampaignData(TypedDict):
    id: str
    name: str
    ruleset: str
    options: dict[str, Any]
    openness: Openness
    revision: int
    seq: int
    role: Role
    member: str | None


class NotesData(TypedDict):
    text: str
    revision: int


class CardData(TypedDict):
    id: str
    name: str
    label: str
    campaign: str
    owner: str | None
    npc: bool
    hidden: bool
    has_portrait: bool
    sight: Literal["name", "summary", "sheet"]
    revision: NotRequired[int]


class SheetData(CardData):
    sheet: dict[str, Any]
    marks: list[str]


class EventData(TypedDict):
    code: str
    text: str
    tone: Tone
    faces: list[int]
    why: list[str]


class PartData(TypedDict):
    id: str
    name: str


class EntryData(TypedDict):
    seq: int
    at: str
    minutes: int
    date: str | None
    kind: Kind
    do: str
    member: str | None
    author: str
    characters: list[PartData]
    events: list[EventData]
    secret: bool
    undone: bool
    undoes: int | None
    may_undo: bool


def campaign_data(access: CampaignAccess) -> CampaignData:
    campaign = access.campaign
    return {
        "id": campaign.id,
        "name": campaign.name,
        "ruleset": campaign.ruleset,
        "options": campaign.options.model_dump(mode="json", by_alias=True),
        "openness": campaign.openness,
        "revision": campaign.revision,
        "seq": campaign.seq,
        "role": access.role,
        "member": access.member_id,
    }


def card_data(access: CampaignAccess, card: CharacterSummary) -> CardData:
    seen = sight(access, card)
    data: CardData = {
        "id": card.id,
        "name": card.name,
        "label": card.label,
        "campaign": access.campaign.id,
        "owner": card.owner_id,
        "npc": card.npc,
        "hidden": card.hidden,
        "has_portrait": bool(card.portrait),
        "sight": "sheet" if seen == Sight.SHEET else "summary" if seen == Sight.SUMMARY else "name",
    }
    if seen == Sight.SHEET:
        data["revision"] = card.revision
    return data


def sheet_of(record: Record, language: str) -> dict[str, Any]:
    report = plain(record.sheet.report(), language)
    return {"name": record.name, "ruleset": record.character.ruleset, **report}


def sheet_data(access: CampaignAccess, record: Record, language: str) -> SheetData:
    waiting = approvals.waiting(access, [record])
    marks = [say(reason, language) for one in waiting if one.action is None for reason in one.reasons]
    return {**card_data(access, record), "sheet": sheet_of(record, language), "marks": marks}


def events_data(events: Iterable[Event], language: str) -> list[EventData]:
    return [
        {
            "code": event.message.code,
            "text": say(event.message, language),
            "tone": event.tone,
            "faces": list(event.faces),
            "why": [say(reason, language) for reason in event.why],
        }
        for event in events
    ]


def entry_data(access: CampaignAccess, entry: Entry, language: str) -> EntryData:
    return {
        "seq": entry.seq,
        "at": entry.at.isoformat(),
        "minutes": entry.clock.minutes if entry.clock else 0,
        "date": entry.clock.date if entry.clock else None,
        "kind": entry.kind,
        "do": entry.do,
        "member": entry.author_id,
        "author": entry.author,
        "characters": [{"id": part.id, "name": part.name} for part in entry.cast],
        "events": events_data(entry.events, language),
        "secret": entry.secret or entry.reader is not None,
        "undone": entry.undone,
        "undoes": entry.undoes,
        "may_undo": may_undo(access, entry),
    }
