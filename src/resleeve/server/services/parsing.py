"""Converts between a character and its stored form, and checks that its sheet can be computed."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.formats.backups import BACKUPS, ReadBackup, backups_of, revised_changes, without_backups
from resleeve.formats.characters import from_document, read_backups, version_for
from resleeve.formats.files import check_size
from resleeve.outline import outline_of
from resleeve.rules import games
from resleeve.rules.common.character import Character
from resleeve.rules.common.sheet import Sheet
from resleeve.server import limits
from resleeve.server.lru_cache import LruCache
from resleeve.server.store.serialization import as_text, damaged
from resleeve.server.store.stored_character import StoredCharacter

_backups: LruCache[tuple[str, str], list[ReadBackup]] = LruCache(20 * 2**20)
"""By ruleset and stored changes, so never out of date. Reading 150 backups costs as much as eight actions."""
_BYTES_PER_BACKUP = 2000


def parsed(stored: StoredCharacter, stored_options: str) -> Character:
    """The character under a campaign's options. Raises `InputError`, or `Refused` if it is damaged."""
    try:
        data = {**json.loads(stored.document), "options": json.loads(stored_options)}
        if stored.backups:
            data[BACKUPS] = tuple(one.model for one in _read(data["ruleset"], stored.backups))
        return from_document(data)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise damaged() from None


def _read(ruleset: str, changes: str, known: Sequence[ReadBackup] = ()) -> list[ReadBackup]:
    if not (read := _backups.get((ruleset, changes))):
        read = read_backups(ruleset, json.loads(changes), known)
        _backups.put((ruleset, changes), read, len(changes) + _BYTES_PER_BACKUP * len(read))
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
