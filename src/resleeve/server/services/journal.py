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
from resleeve.server.services.access import CampaignAccess, confined, view_of
from resleeve.server.services.authentication import checked_id
from resleeve.server.services.namesakes import with_number
from resleeve.server.services.parsing import forget, parsed
from resleeve.server.services.records import Campaign, CharacterSummary, Entry, Kind, Participant, Record
from resleeve.server.store import quick
from resleeve.server.store.models import ARRIVING, EntryRow, TouchRow
from resleeve.server.store.serialization import as_text, digest, dumped, loaded, pack, unpack
from resleeve.server.store.transactions import atomic

LARGEST_SEQ = 2**62


@dataclass(frozen=True)
class CharacterChange:
    """A character as an entry leaves it."""

    record: Record
    stands: bool = False
    made: bool = False
    before: str | None = None


class Journal:
    """A locked campaign. Get one from `writing`."""

    def __init__(self, access: CampaignAccess, campaign: Campaign, found: Record | None) -> None:
        self.access = replace(access, campaign=campaign)
        self.campaign = campaign
        self.seq = campaign.seq
        self.written: list[tuple[Entry, Sequence[CharacterChange]]] = []
        # No character changes without an entry.
        self._found = (
            {found.id: found} if found and not found.redacted and access.campaign.seq == campaign.seq else {}
        )

    def record(self, character_id: str) -> Record:
        if record := self._found.pop(character_id, None):
            return record
        row = next(iter(quick.characters([checked_id(character_id)])), None)
        if row is None or row.campaign_id != self.campaign.id:
            raise not_found()
        return with_number(Record.of(row, self.campaign), self.campaign.id)

    def update(self, record: Record, **columns: Any) -> Record:
        quick.update_character(record.id, **columns)
        changed = replace(record, **columns)
        same_place = (changed.name, changed.deleted) == (record.name, record.deleted)
        return changed if same_place else with_number(changed, self.campaign.id)

    def rewrite(self, record: Record, document: str, *, stands: bool = True) -> CharacterChange:
        if document == record.document:
            return CharacterChange(record, stands)
        name = parsed(document, record.stored_options).name
        forget(record.document, record.stored_options)
        changed = self.update(record, document=document, name=name, revision=record.revision + 1)
        return CharacterChange(changed, stands, before=record.document)

    def key(self, key: str | None, subject: str) -> str | None:
        """An idempotency key counts for one asker and one subject, so nobody gets another's reply."""
        if not key:
            return None
        if len(key) > limits.KEY:
            raise InputError(msg("input.text_too_long", limit=limits.KEY), source="Idempotency-Key")
        return digest(as_text([self.campaign.id, self.access.member_id, subject, key]))

    def earlier(self, key: str | None) -> tuple[Entry, Any] | None:
        """The entry that was made under a key, with its stored reply."""
        if not (row := quick.entry_with_key(key) if key else None):
            return None
        if not (entry := view_of(self.access, Entry.of(row))):
            raise not_found()
        return entry, None if row.reply is None else loaded(unpack(row.reply))

    def add(
        self,
        kind: Kind,
        do: str,
        events: Sequence[Event | Message],
        touches: Sequence[CharacterChange] = (),
        *,
        secret: bool = False,
        key: str | None = None,
        action: Any = None,
        reply: Any = None,
        undoes: int | None = None,
        batch: int | None = None,
        masked: Sequence[Event] = (),
        reader: str | None = None,
    ) -> Entry:
        """For `masked` and `reader`, see `Entry`. Without `masked`, what involves the hidden is secret."""
        self.seq += 1
        told = tuple(event if isinstance(event, Event) else Event(event) for event in events)
        cast = [Participant.of(one.record, changed=one.before is not None) for one in touches]
        cards = [touch.record for touch in touches]
        story: dict[str, Any] = {
            "author": self.access.member.name if self.access.member else "",
            "cast": [part._asdict() for part in cast],
            "events": [event.to_json() for event in told],
        }
        if masked:
            story["masked"] = [event.to_json() for event in masked]
        if reader := reader or (cards[0].owner_id if cards and cards[0].hidden else None):
            story["reader"] = reader
        row = quick.insert_entry(
            campaign_id=self.campaign.id,
            seq=self.seq,
            at=timezone.now(),
            kind=kind,
            do=do,
            author=self.access.member_id,
            secret=secret or _backstage(cards, masked=bool(masked)),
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


def _backstage(cards: Sequence[CharacterSummary], *, masked: bool) -> bool:
    """What the GM's hidden characters do, and what NPCs do among themselves, is the GM's business."""
    if not cards:
        return False
    actor, *others = cards
    if not masked and any(card.hidden for card in others):
        return True
    return actor.owner_id is None if actor.hidden else all(card.npc or card.hidden for card in cards)


@contextmanager
def writing(
    access: CampaignAccess, *, deleted_too: bool = False, found: Record | None = None
) -> Iterator[Journal]:
    """Locks the seat's campaign. Any error inside leaves the database as it was.

    `found` is a character that was read no earlier than the seat. It is read again only if need be.
    """
    with atomic():
        row = quick.campaign(access.campaign.id, lock=True)
        if row is None or row.seq == ARRIVING or (row.deleted and not deleted_too):
            raise not_found()
        journal = Journal(access, Campaign.of(row), found)
        yield journal
        if journal.seq != row.seq:
            quick.advance(row.id, journal.seq)
    if journal.written:
        for listener in listeners:
            transaction.on_commit(partial(listener, journal))


def entries_of(campaign_id: str) -> QuerySet[EntryRow]:
    return EntryRow.objects.filter(campaign_id=campaign_id).defer("action", "reply")


def entry_row(access: CampaignAccess, seq: int) -> EntryRow:
    """The entry with this number, if the seat may read it."""
    row = entries_of(access.campaign.id).filter(seq=seq).first() if 0 < seq < LARGEST_SEQ else None
    if row is None or not view_of(access, Entry.of(row)):
        raise not_found()
    return row


def log(
    access: CampaignAccess,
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
    found: list[Entry] = []
    if not (confined(access) or author or kinds or do or rolls_only) and before is None:
        latest = quick.latest_entries(access.campaign.id, character, limit, secret_too=access.gm)
        found = _views(access, latest, character)
        if len(latest) < limit or len(found) == limit:
            return found
        before = latest[-1].seq
    rows = entries_of(access.campaign.id).order_by("-seq")
    if character:
        # Within a campaign, row ids rise with `seq`; this order is the one that an index has.
        rows = rows.filter(touches__character_id=character).order_by("-touches__entry_id")
    if not access.gm:
        rows = rows.filter(secret=False)
    if confined(access):
        touches = TouchRow.objects.filter(entry=OuterRef("pk"))
        rows = rows.filter(~Exists(touches) | Exists(touches.filter(character_id__in=access.own)))
    if author:
        rows = rows.filter(author=checked_id(author))
    if kinds:
        rows = rows.filter(kind__in=kinds)
    if do:
        rows = rows.filter(do=do) if do.isascii() and do.isidentifier() else rows.none()
    if rolls_only:
        rows = rows.filter(rolled=True)
    before = LARGEST_SEQ if before is None else max(0, min(before, LARGEST_SEQ))
    # Only `view_of` knows that some entries are not for this seat, so a page can take several queries.
    while len(found) < limit and (page := list(rows.filter(seq__lt=before)[:limit])):
        found += _views(access, page, character)
        if len(page) < limit:
            break
        before = page[-1].seq
    return found[:limit]


def _views(access: CampaignAccess, rows: Iterable[EntryRow], character: str | None) -> list[Entry]:
    views = (view for row in rows if (view := view_of(access, Entry.of(row))))
    return [view for view in views if character is None or any(part.id == character for part in view.cast)]
