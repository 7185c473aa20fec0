"""JSON documents that belong to a campaign: homebrew, saved plans, the GM's notes.

A document is known by its kind and key. Whoever stores one puts its format's version into it.
"""

import json
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from resleeve.core.errors import InputError, Refused
from resleeve.core.limits import FILE_BYTES
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model, Name, Prose
from resleeve.core.validation import validate
from resleeve.server import limits
from resleeve.server.errors import Conflict, not_found, require_room
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.authentication import checked_id
from resleeve.server.services.journal import Journal, writing
from resleeve.server.store.models import CharacterRow, DocumentRow, EntryRow
from resleeve.server.store.serialization import as_text, unpack

NOTES = "notes"
CHANGE = "change_document"
"""What the log calls a change that can be undone."""


class Address(Model):
    kind: Name
    key: Name


class Notes(Model):
    text: Prose


@dataclass(frozen=True)
class Document:
    kind: str
    key: str
    content: Any
    shared: bool
    """Players and spectators can read it too."""
    revision: int
    """Pass it back as `base_revision`. A document that does not exist has the revision 0."""

    @staticmethod
    def of(row: DocumentRow) -> "Document":
        return Document(row.kind, row.key, json.loads(row.content), row.shared, row.revision)


def _rows(access: CampaignAccess, kind: str, key: str | None = None) -> QuerySet[DocumentRow]:
    address = validate(Address, {"kind": kind, "key": "all" if key is None else key})
    rows = DocumentRow.objects.filter(campaign_id=access.campaign.id, kind=address.kind).order_by("key")
    if key is not None:
        rows = rows.filter(key=address.key)
    return rows if access.gm else rows.filter(shared=True)


def every(access: CampaignAccess, kind: str) -> list[Document]:
    return [Document.of(row) for row in _rows(access, kind)]


def get(access: CampaignAccess, kind: str, key: str) -> Document | None:
    return next((Document.of(row) for row in _rows(access, kind, key)), None)


def put(
    access: CampaignAccess,
    kind: str,
    key: str,
    content: Any,
    *,
    shared: bool = False,
    base_revision: int | None = None,
    told: Message | None = None,
    undoable: bool = False,
) -> Document:
    """Only a GM writes. `told` is the line for the log, which only those see who may read the document."""
    require_gm(access)
    address, text = validate(Address, {"kind": kind, "key": key}), as_text(content)
    if len(text) > FILE_BYTES:
        raise InputError(msg("input.too_large", megabytes=FILE_BYTES // 2**20), source=address.key)
    with writing(access) as journal:
        place = {"campaign_id": access.campaign.id, "kind": address.kind, "key": address.key}
        row = DocumentRow.objects.filter(**place).first()
        if row and (row.content, row.shared) == (text, shared):
            return Document.of(row)
        if base_revision not in (None, row.revision if row else 0):
            raise Conflict(msg("server.conflict_document"))
        before = row.content if row else None
        if row is None:
            require_room(DocumentRow.objects.filter(campaign_id=access.campaign.id).count(), limits.DOCUMENTS)
            row = DocumentRow(**place)
        told = told or msg("journal.document_saved", key=address.key)
        row.content, row.shared = text, shared
        row.revision = _log(journal, row, told, (before, text) if undoable else None)
        journal.begin()
        row.save()
        return Document.of(row)


def remove(access: CampaignAccess, kind: str, key: str, *, undoable: bool = False) -> None:
    require_gm(access)
    with writing(access) as journal:
        if not (row := _rows(access, kind, key).first()):
            raise not_found()
        journal.begin()
        row.delete()
        told = msg("journal.document_removed", key=row.key)
        _log(journal, row, told, (row.content, None) if undoable else None)


def _log(
    journal: Journal, row: DocumentRow, told: Message, change: tuple[str | None, str | None] | None
) -> int:
    """Returns the entry's number. With `change`, the content before and after, the entry can be undone."""
    if change is None:
        return journal.add("document", row.kind, [told], secret=not row.shared).seq
    action = {"kind": row.kind, "key": row.key, "shared": row.shared, "change": change}
    return journal.add("action", CHANGE, [told], secret=not row.shared, action=action).seq


def take_back(journal: Journal, entry: EntryRow) -> None:
    """For undo: gives a document the content that it had before this entry."""
    action = unpack(entry.action or b"")
    before, after = action["change"]
    place = {"campaign_id": journal.campaign.id, "kind": action["kind"], "key": action["key"]}
    rows = DocumentRow.objects.filter(**place)
    if rows.values_list("content", flat=True).first() != after:
        raise Refused(msg("encounter.refused.undo_later_first"))
    journal.defer(rows.delete)
    if before is not None:
        columns = {"shared": action["shared"], "revision": journal.seq + 1, "content": before}
        journal.defer(DocumentRow.objects.create, **place, **columns)


def notes(access: CampaignAccess, character_id: str | None = None) -> tuple[str, int]:
    """The GM's notes on the campaign or on one character, with their revision."""
    require_gm(access)
    found = get(access, NOTES, character_id or access.campaign.id)
    return (found.content["text"], found.revision) if found else ("", 0)


def write_notes(
    access: CampaignAccess, text: str, character_id: str | None = None, *, base_revision: int | None = None
) -> int:
    """Returns their new revision."""
    require_gm(access)
    content = {"version": 1, "text": validate(Notes, {"text": text}).text}
    subject: str | None = access.campaign.name
    if character_id:
        rows = CharacterRow.objects.filter(campaign_id=access.campaign.id, pk=checked_id(character_id))
        if not (subject := rows.values_list("name", flat=True).first()):
            raise not_found()
    told = msg("journal.notes_changed", name=subject)
    key = character_id or access.campaign.id
    return put(access, NOTES, key, content, base_revision=base_revision, told=told).revision
