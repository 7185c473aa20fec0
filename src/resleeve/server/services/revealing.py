"""The GM reveals a secret roll or a note to the table, in a new entry that can be undone."""

import json
from dataclasses import replace

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.core.validation import validate
from resleeve.server.services.access import CampaignAccess, may_reveal, require_gm
from resleeve.server.services.documents import Notes
from resleeve.server.services.journal import Journal, writing
from resleeve.server.services.log import entry_row
from resleeve.server.services.records import Entry
from resleeve.server.store.models import EntryRow
from resleeve.server.store.serialization import as_text, unpack

OF_AN_ENTRY, OF_A_NOTE = REVELATIONS = "reveal_entry", "reveal_note"


def reveal_entry(access: CampaignAccess, seq: int, *, key: str | None = None) -> Entry:
    """Repeats a secret entry for everyone, with its dice. A result of it that still waits is now open."""
    require_gm(access)
    with writing(access) as journal:
        if earlier := journal.earlier(scoped := journal.key(key, f"reveal {seq}")):
            return earlier[0]
        row = entry_row(access, seq)
        entry = Entry.of(row)
        if not may_reveal(access, entry):
            raise Refused(msg("server.not_secret"))
        cast = [journal.record(part.id) for part in entry.cast]
        if hidden := next((record for record in cast if record.hidden), None):
            raise Refused(msg("server.reveal_character_first", name=hidden.label))
        changes = []
        for record in (one for one in cast[:1] if not (one.npc or one.deleted)):
            disclosed = journal.campaign.game.disclosed(record.character, entry.events)
            if disclosed is not record.character:
                changes.append(journal.rewrite(record.revised(disclosed)))
        _flag(journal, row, revealed=True)
        heading = (
            msg("journal.entry_revealed_of", name=cast[0].label) if cast else msg("journal.entry_revealed")
        )
        events = [replace(event, why=(), about=None) for event in entry.events]
        return journal.add(
            "action", OF_AN_ENTRY, [heading, *events], changes, key=scoped, action={"seq": seq}
        )


def reveal_note(access: CampaignAccess, text: str, *, key: str | None = None) -> Entry:
    """Puts a text into everyone's log. The GM's notes stay as they are."""
    require_gm(access)
    if not (text := validate(Notes, {"text": text}).text.strip()):
        raise InputError(msg("input.empty")).inside("text")
    with writing(access) as journal:
        if earlier := journal.earlier(scoped := journal.key(key, OF_A_NOTE)):
            return earlier[0]
        return journal.add("action", OF_A_NOTE, [msg("journal.note_revealed", text=text)], key=scoped)


def take_back(journal: Journal, row: EntryRow) -> None:
    """Makes a revelation secret, and the entry that it revealed secret again."""
    journal.defer(EntryRow.objects.filter(pk=row.pk).update, secret=True)
    if row.do == OF_AN_ENTRY and row.action is not None:
        _flag(journal, entry_row(journal.access, unpack(row.action)["seq"]), revealed=False)


def _flag(journal: Journal, row: EntryRow, *, revealed: bool) -> None:
    story = as_text({**json.loads(row.story), "revealed": revealed})
    journal.defer(EntryRow.objects.filter(pk=row.pk).update, story=story)
