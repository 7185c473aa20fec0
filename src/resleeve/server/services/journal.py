"""Every change to a campaign is written together with its entry, in one transaction, in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.rules.common.events import Event
from resleeve.server import limits
from resleeve.server.errors import not_found
from resleeve.server.services.access import Seat, confined, view_of
from resleeve.server.services.parsing import forget, parsed
from resleeve.server.services.records import Campaign, Card, Entry, Kind, Part, Record
from resleeve.server.services.seats import checked_id
from resleeve.server.store import quick
from resleeve.server.store.models import ARRIVING, EntryRow, TouchRow
from resleeve.server.store.packing import as_text, digest, dumped, loaded, pack, unpack
from resleeve.server.store.transactions import atomic

LARGEST_SEQ = 2**62


@dataclass(frozen=True)
class Touch:
    """A character as an entry leaves it."""

    record: Record
    stands: bool = False
    made: bool = False
    before: str | None = None


class Journal:
    """A locked campaign. Get one from `writing`."""

    def __init__(self, seat: Seat, campaign: Campaign, found: Record | None) -> None:
        self.seat = replace(seat, campaign=campaign)
        self.campaign = campaign
        self.seq = campaign.seq
        self.written: list[tuple[Entry, Sequence[Touch]]] = []
        # No character changes without an entry.
        self._found = {found.id: found} if found and seat.campaign.seq == campaign.seq else {}

    def record(self, character_id: str) -> Record:
        if record := self._found.pop(character_id, None):
            return record
        row = next(iter(quick.characters([checked_id(character_id)])), None)
        if row is None or row.campaign_id != self.campaign.id:
            raise not_found()
        return Record.of(row, self.campaign)

    def update(self, record: Record, **columns: Any) -> Record:
        quick.update_character(record.id, **columns)
        return replace(record, **columns)

    def rewrite(self, record: Record, document: str, *, stands: bool = True) -> Touch:
        if document == record.document:
            return Touch(record, stands)
        name = parsed(document, record.stored_options).name
        forget(record.document, record.stored_options)
        changed = self.update(record, document=document, name=name, revision=record.revision + 1)
        return Touch(changed, stands, before=record.document)

    def key(self, key: str | None, subject: str) -> str | None:
        """An idempotency key counts for one asker and one subject, so nobody gets another's reply."""
        if not key:
            return None
        if len(key) > limits.KEY:
            raise InputError(msg("input.text_too_long", limit=limits.KEY), source="Idempotency-Key")
        return digest(as_text([self.campaign.id, self.seat.member_id, subject, key]))

    def earlier(self, key: str | None) -> tuple[Entry, Any] | None:
        """The entry that was made under a key, with its stored reply."""
        if not (row := quick.entry_with_key(key) if key else None):
            return None
        if not (entry := view_of(self.seat, Entry.of(row))):
            raise not_found()
        return entry, None if row.reply is None else loaded(unpack(row.reply))

    def add(
        self,
        kind: Kind,
        do: str,
        events: Sequence[Event | Message],
        touches: Sequence[Touch] = (),
        *,
        secret: bool = False,
        key: str | None = None,
        action: Any = None,
        reply: Any = None,
        undoes: int | None = None,
        batch: int | None = None,
    ) -> Entry:
        self.seq += 1
        told = tuple(event if isinstance(event, Event) else Event(event) for event in events)
        cast = [
            Part(one.record.id, one.record.name, one.record.npc, one.before is not None) for one in touches
        ]
        story = {
            "author": self.seat.member.name if self.seat.member else "",
            "cast": [part._asdict() for part in cast],
            "events": [event.to_json() for event in told],
        }
        row = quick.insert_entry(
            campaign_id=self.campaign.id,
            seq=self.seq,
            at=timezone.now(),
            kind=kind,
            do=do,
            author=self.seat.member_id,
            secret=secret or _backstage([touch.record for touch in touches]),
            rolled=any(event.faces for event in told),
            undone=False,
            undoes=undoes,
            batch=batch,
            key=key,
            story=dumped(story),
            action=None if action is None else pack(dumped(action)),
            reply=None if reply is None or key is None else pack(dumped(reply)),
        )
        for touch in touches:
            quick.insert_touch(
                entry_id=row.id,
                character_id=touch.record.id,
                revision=touch.record.revision,
                stands=touch.stands,
                made=touch.made,
                before=None if touch.before is None else pack(touch.before),
            )
        entry = Entry.of(row)
        self.written.append((entry, touches))
        return entry


listeners: list[Callable[[Journal], None]] = []
"""Each is called with a journal whose entries are committed, in the thread that wrote them. None raises."""


def _backstage(cards: Sequence[Card]) -> bool:
    """What a hidden NPC has a part in, and what NPCs do among themselves, is the GM's business."""
    return any(card.hidden for card in cards) or (bool(cards) and all(card.npc for card in cards))


@contextmanager
def writing(seat: Seat, *, deleted_too: bool = False, found: Record | None = None) -> Iterator[Journal]:
    """Locks the seat's campaign. Any error inside leaves the database as it was.

    `found` is a character that was read no earlier than the seat. It is read again only if need be.
    """
    with atomic():
        row = quick.campaign(seat.campaign.id, lock=True)
        if row is None or row.seq == ARRIVING or (row.deleted and not deleted_too):
            raise not_found()
        journal = Journal(seat, Campaign.of(row), found)
        yield journal
        if journal.seq != row.seq:
            quick.advance(row.id, journal.seq)
    if journal.written:
        for listener in listeners:
            transaction.on_commit(partial(listener, journal))


def entries_of(campaign_id: str) -> QuerySet[EntryRow]:
    return EntryRow.objects.filter(campaign_id=campaign_id).defer("action", "reply")


def log(
    seat: Seat,
    *,
    character: str | None = None,
    author: str | None = None,
    kinds: Sequence[Kind] = (),
    do: str | None = None,
    rolls_only: bool = False,
    before: int | None = None,
    limit: int = 30,
) -> list[Entry]:
    """The newest entries that the seat may read, newest first. The next page is `before` the last `seq`."""
    limit, character = max(1, min(limit, limits.LOG_PAGE)), checked_id(character) if character else None
    if not (confined(seat) or author or kinds or do or rolls_only) and before is None:
        return _views(seat, quick.latest_entries(seat.campaign.id, character, limit, secret_too=seat.gm))
    rows = entries_of(seat.campaign.id).order_by("-seq")
    if character:
        # Within a campaign, row ids rise with `seq`; this order is the one that an index has.
        rows = rows.filter(touches__character_id=character).order_by("-touches__entry_id")
    if not seat.gm:
        rows = rows.filter(secret=False)
    if confined(seat):
        touches = TouchRow.objects.filter(entry=OuterRef("pk"))
        rows = rows.filter(~Exists(touches) | Exists(touches.filter(character_id__in=seat.own)))
    if author:
        rows = rows.filter(author=checked_id(author))
    if kinds:
        rows = rows.filter(kind__in=kinds)
    if do:
        rows = rows.filter(do=do) if do.isascii() and do.isidentifier() else rows.none()
    if rolls_only:
        rows = rows.filter(rolled=True)
    if before is not None:
        rows = rows.filter(seq__lt=max(0, min(before, LARGEST_SEQ)))
    return _views(seat, rows[:limit])


def _views(seat: Seat, rows: Iterable[EntryRow]) -> list[Entry]:
    return [entry for row in rows if (entry := view_of(seat, Entry.of(row)))]
