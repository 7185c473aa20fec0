"""Taking an entry back. That is a new entry, which puts every character it touched as it was before."""

from resleeve.core.errors import NeedsGM, Refused
from resleeve.core.messages import msg
from resleeve.server.errors import not_found
from resleeve.server.services.access import UNDOABLE, Seat, may_undo, need_player, sight, view_of
from resleeve.server.services.characters import bring_back, controlled, need_present
from resleeve.server.services.journal import LARGEST_SEQ, Journal, Touch, entries_of, writing
from resleeve.server.services.parsing import need_valid
from resleeve.server.services.records import Entry, Record
from resleeve.server.store.models import EntryRow, TouchRow
from resleeve.server.store.packing import unpack


def undo_last(seat: Seat, character_id: str, *, key: str | None = None) -> Record:
    """Undoes the latest entry that still stands on a character, or its deletion."""
    with writing(seat) as journal:
        record = controlled(journal, character_id, deleted_too=True)
        scoped = journal.key(key, f"undo {character_id}")
        if journal.earlier(scoped):
            return record
        if record.deleted:
            return bring_back(journal, record, key=scoped)
        latest = _latest(seat, character_id)
        if latest is None:
            raise Refused(msg("server.nothing_to_undo", name=record.name))
        _undo(journal, entries_of(seat.campaign.id).get(pk=latest), scoped)
        return journal.record(character_id)


def undo_entry(seat: Seat, seq: int, *, whole_batch: bool = False, key: str | None = None) -> Entry:
    """Undoes the entry with this number, or all that were made in one step with it."""
    need_player(seat)
    with writing(seat) as journal:
        scoped = journal.key(key, f"undo {seq}")
        if earlier := journal.earlier(scoped):
            return earlier[0]
        entries = entries_of(seat.campaign.id)
        row = entries.filter(seq=seq).first() if 0 < seq < LARGEST_SEQ else None
        if row is None or not view_of(seat, Entry.of(row)):
            raise not_found()
        rows = [row]
        if whole_batch and row.batch:
            batch = entries.filter(seq__gte=row.batch, batch=row.batch, undone=False)
            rows = list(batch.order_by("-seq")) or rows
        undone = [_undo(journal, one, scoped if one is rows[0] else None) for one in rows]
        return undone[0]


def _latest(seat: Seat, character_id: str) -> int | None:
    standing = TouchRow.objects.filter(character_id=character_id, stands=True).order_by("-entry_id")
    if not seat.gm:  # a secret roll that changed nothing must not give itself away by being in the way
        standing = standing.exclude(entry__secret=True, before=None, made=False)
    return standing.values_list("entry_id", flat=True).first()


def _undo(journal: Journal, row: EntryRow, key: str | None) -> Entry:
    seat, entry = journal.seat, Entry.of(row)
    if entry.undone or entry.kind not in UNDOABLE:
        raise Refused(msg("server.already_undone" if entry.undone else "server.cannot_undo"))
    if not may_undo(seat, entry):
        raise NeedsGM(msg("server.undo_needs_gm"))
    if entry.cast:
        controlled(journal, entry.cast[0].id)
    touches = [_put_back(journal, touch) for touch in row.touches.order_by("id")]
    row.touches.update(stands=False)
    EntryRow.objects.filter(pk=row.pk).update(undone=True)
    what = entry.events[0].message if entry.events else entry.do
    told = msg("journal.undone", what=what)
    return journal.add("undo", entry.do, [told], touches, secret=entry.secret, undoes=entry.seq, key=key)


def _put_back(journal: Journal, touch: TouchRow) -> Touch:
    record = journal.record(touch.character_id)
    if not touch.stands:
        return Touch(record)
    if not sight(journal.seat, record):
        raise NeedsGM(msg("server.undo_needs_gm"))
    if _latest(journal.seat, record.id) != touch.entry_id:
        raise Refused(msg("server.undo_later_first", name=record.name))
    if touch.made:
        return Touch(journal.update(record, deleted=True))
    if touch.before is None:
        return Touch(record)
    need_present(record)
    document = unpack(touch.before)
    need_valid(record.name, document, record.stored_options)
    return journal.rewrite(record, document, stands=False)
