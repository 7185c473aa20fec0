"""Converts between a character and its stored form, and checks that its sheet can be computed."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.formats.backups import BACKUPS, ReadBackup, backups_of, revised_changes, without_backups
from resleeve.formats.characters import from_document, read_backups, version_for
from resleeve.formats.differences import reusing
from resleeve.formats.files import check_size
from resleeve.outline import outline_of
from resleeve.rules import games
from resleeve.rules.common.character import Character
from resleeve.rules.common.sheet import Sheet
from resleeve.server import limits
from resleeve.server.lru_cache import LruCache
from resleeve.server.store.serialization import as_text, damaged
from resleeve.server.store.stored_character import StoredCharacter


class _Parsed(NamedTuple):
    stored: StoredCharacter
    options: str
    character: Character


_latest: LruCache[str, _Parsed] = LruCache(16 * 2**20)
"""By character. An entry is compared with the stored text before it is used, so it is never out of date."""
_backups: LruCache[tuple[str, str], list[ReadBackup]] = LruCache(20 * 2**20)
"""By ruleset and stored changes, so never out of date. Reading 150 backups costs as much as eight actions."""
_OVERHEAD_BYTES = 2000


def parsed(id: str, stored: StoredCharacter, stored_options: str) -> Character:
    """The character under a campaign's options. Raises `InputError`, or `Refused` if it is damaged.

    It shares its unchanged parts with the one that was last parsed under this id.
    """
    latest = _latest.get(id)
    if latest and (latest.stored, latest.options) == (stored, stored_options):
        return latest.character
    try:
        data = _data(stored, stored_options)
        if latest:
            data = reusing(data, _data(latest.stored, latest.options), latest.character)
        if stored.backups:
            data[BACKUPS] = tuple(one.model for one in _read(data["ruleset"], stored.backups))
        character = from_document(data)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise damaged() from None
    _latest.put(id, _Parsed(stored, stored_options, character), sum(map(len, stored)) + _OVERHEAD_BYTES)
    return character


def _data(stored: StoredCharacter, stored_options: str) -> dict[str, Any]:
    return {**json.loads(stored.document), "options": json.loads(stored_options)}


def _read(ruleset: str, changes: str, known: Sequence[ReadBackup] = ()) -> list[ReadBackup]:
    if not (read := _backups.get((ruleset, changes))):
        read = read_backups(ruleset, json.loads(changes), known)
        _backups.put((ruleset, changes), read, len(changes) + _OVERHEAD_BYTES * len(read))
    return read


def serialized(character: Character, earlier: Character | None = None, changes: str = "") -> StoredCharacter:
    """The stored form. Backups that `earlier` has too are taken from its stored `changes`.

    Raises `InputError` if the character is too large, or a new backup is not valid.
    """
    data = without_backups(character).to_data()
    data.pop("options", None)
    backups, old = backups_of(character), backups_of(earlier) if earlier and changes else ()
    if not backups:
        changes = ""
    elif backups != old:
        read = _read(character.ruleset, changes) if old else []
        changes = as_text(revised_changes(backups, old, read))
        _read(character.ruleset, changes, read)
    stored = StoredCharacter(as_text({"version": version_for(character), **data}), changes)
    check_size(max(map(len, stored)), limits.CHARACTER_BYTES, character.name)
    return stored


def check_workable(character: Character, sheet: Sheet) -> None:
    """Computes all that a sheet's page shows, which is otherwise done lazily. Raises `InputError`."""
    sheet.report()
    outline_of(character, sheet)


def is_workable(character: Character) -> bool:
    try:
        check_workable(character, games.sheet(character))
    except InputError:
        return False
    return True


@contextmanager
def refusing_invalid(name: str) -> Iterator[None]:
    """Turns an `InputError` about what would become of the named character into a refusal."""
    try:
        yield
    except InputError as error:
        raise Refused(msg("server.would_not_fit", name=name, cause=error.message)) from None
