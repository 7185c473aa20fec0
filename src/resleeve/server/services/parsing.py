"""Converts between a character and its stored form, and caches the characters that were parsed lately."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.formats.backups import BACKUPS, backups_of, revised_changes, without_backups
from resleeve.formats.characters import from_document, version_for
from resleeve.formats.files import check_size
from resleeve.outline import outline_of
from resleeve.rules import games
from resleeve.rules.common.character import Character
from resleeve.rules.common.sheet import Sheet
from resleeve.server import limits
from resleeve.server.lru_cache import LruCache
from resleeve.server.store.serialization import as_text, damaged
from resleeve.server.store.stored_character import StoredCharacter

# Both caches are keyed by content, so nothing in them can be out of date. Their sizes are lengths of JSON.
_characters: LruCache[tuple[StoredCharacter, str], Character] = LruCache(10 * 2**20)
_backups: LruCache[str, tuple[Model, ...]] = LruCache(10 * 2**20)
_OVERHEAD = 2000
"""What a parsed character or backup counts for beyond its JSON."""


def parsed(stored: StoredCharacter, stored_options: str) -> Character:
    """The character under a campaign's options. Raises `InputError`, or `Refused` if it is damaged."""
    if character := _characters.get((stored, stored_options)):
        return character
    try:
        known = _backups.get(stored.backups)
        data = {**json.loads(stored.document), BACKUPS: known} if known else stored.data()
        character = from_document({**data, "options": json.loads(stored_options)})
    except (ValueError, TypeError, RecursionError):
        raise damaged() from None
    size = len(stored.backups) + _OVERHEAD * len(backups_of(character))
    if stored.backups:
        _backups.put(stored.backups, backups_of(character), size)
    _characters.put((stored, stored_options), character, len(stored.document) + _OVERHEAD + size)
    return character


def serialized(character: Character, earlier: Character | None = None, changes: str = "") -> StoredCharacter:
    """The stored form. Backups that `earlier` has too are taken from its stored `changes`.

    Raises `InputError` if the character is too large.
    """
    data = without_backups(character).to_data()
    data.pop("options", None)
    backups, old = backups_of(character), backups_of(earlier) if earlier and changes else ()
    if backups != old:
        changes = as_text(revised_changes(backups, old, json.loads(changes or "[]"))) if backups else ""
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
