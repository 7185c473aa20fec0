"""Detects and merges changes that two people have made to one character."""

from collections.abc import Iterator
from typing import Any

from resleeve.core.errors import Path
from resleeve.core.messages import msg
from resleeve.formats.backups import BACKUPS, backups_of, without_backups
from resleeve.rules.common.character import Character
from resleeve.server.errors import Conflict
from resleeve.server.services.journal import Journal
from resleeve.server.services.parsing import parsed
from resleeve.server.services.records import Record
from resleeve.server.store.serialization import damaged
from resleeve.server.store.stored_character import StoredCharacter, before_change


def require_no_conflict(
    journal: Journal, record: Record, base_revision: int | None, wanted: Character
) -> None:
    """Refuses an edit that began at `base_revision`, if it changes a field that has changed since."""
    if base_revision is None or base_revision == record.revision:
        return
    base = journal.data_at(record, base_revision)
    if base is None:
        raise Conflict(msg("server.conflict_whole", name=record.name))
    earlier = parsed(record.id, StoredCharacter.of(base), record.stored_options)
    then, now, new = map(_fields, (earlier, record.character, wanted))
    theirs = list(differences(then, now))
    clashes = [path for path in differences(now, new) if any(_overlap(path, other) for other in theirs)]
    if clashes:
        fields = [".".join(map(str, path)) for path in clashes[:5]]
        raise Conflict(msg("server.conflict", name=record.name, fields=fields))


def _fields(character: Character) -> dict[str, Any]:
    """With defaults. The backups count as one field."""
    data = without_backups(character).model_dump(mode="json", by_alias=True)
    return data | {BACKUPS: backups} if (backups := backups_of(character)) else data


def reverted(journal: Journal, record: Record, revision: int, before: bytes) -> StoredCharacter | None:
    """The character without the change that led to this revision, and with all later ones.

    There is none if a later change concerns the same field.
    """
    if (after := journal.data_at(record, revision)) is None:
        raise damaged()
    try:
        return StoredCharacter.of(_merged(after, record.stored.data(), before_change(after, before)))
    except _Clash:
        return None


class _Clash(Exception):
    pass


_DEFAULT: Any = object()
"""A stored document leaves out what has its default."""


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    if ours == base:
        return theirs
    if theirs == base:
        return ours
    versions = [_parts({} if one is _DEFAULT else one) for one in (base, ours, theirs)]
    if not all(parts is not None for parts in versions):
        raise _Clash
    old, mine, other = (parts or {} for parts in versions)
    keys = {**other, **mine}
    merged = {key: _merged(*(parts.get(key, _DEFAULT) for parts in (old, mine, other))) for key in keys}
    kept = {key: value for key, value in merged.items() if value is not _DEFAULT}
    return list(kept.values()) if any(isinstance(one, list) for one in (base, ours, theirs)) else kept


def _overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]


def differences(old: Any, new: Any, path: Path = ()) -> Iterator[Path]:
    """The places where two documents differ. The entries of a list are told apart by id or name."""
    if old == new:
        return
    old_parts, new_parts = _parts(old), _parts(new)
    if old_parts is None or new_parts is None:
        yield path
        return
    for key in {**old_parts, **new_parts}:
        yield from differences(old_parts.get(key), new_parts.get(key), (*path, key))


def _parts(value: Any) -> dict[str, Any] | None:
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
        parts = {str(entry.get("id") or entry.get("name")): entry for entry in value}
        return parts if len(parts) == len(value) else None
    return None
