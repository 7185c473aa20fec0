"""Between a character and its stored document.

A document is stored only if it loads again and its sheet can be worked out.
"""

from typing import Any

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.core.validation import validate
from resleeve.formats.characters import from_document, to_document, version_for
from resleeve.outline import outline_of
from resleeve.rules import games
from resleeve.rules.common.character import Character
from resleeve.rules.common.sheet import Sheet
from resleeve.server import limits
from resleeve.server.lru_cache import LruCache
from resleeve.server.store.serialization import dumped, loaded

_recent: LruCache[tuple[str, str], Character] = LruCache(10 * 2**20)
"""By document and options, up to a total length of the documents."""
_sheets: LruCache[int, tuple[Character, Sheet]] = LruCache(16)
"""The sheets of the characters that were just checked, by their identity, until the reply takes them."""


def parsed(document: str, stored_options: str) -> Character:
    """The character in a stored document."""
    if character := _recent.get((document, stored_options)):
        return character
    character = from_document({**loaded(document), "options": loaded(stored_options)})
    _remember(document, stored_options, character)
    return character


def _remember(document: str, stored_options: str, character: Character) -> None:
    _recent.put((document, stored_options), character, len(document) + 2000)


def forget(document: str, stored_options: str) -> None:
    """Makes room, once a document has been replaced."""
    _recent.drop((document, stored_options))


def sheet_of(character: Character) -> Sheet:
    """Hands over the sheet that a check has just worked out, so that an action pays for it once."""
    kept = _sheets.get(id(character))
    _sheets.drop(id(character))
    return kept[1] if kept else games.sheet(character)


def _work_out(character: Character) -> Sheet:
    """Raises `InputError`. A sheet computes a figure only when it is asked for."""
    sheet = games.sheet(character)
    sheet.report()
    _sheets.put(id(character), (character, sheet), 1)
    return sheet


def _lay_out(character: Character) -> None:
    """Also works out what only the pages show, such as a weapon's damage."""
    outline_of(character, _work_out(character))


def is_workable(character: Character) -> bool:
    try:
        _lay_out(character)
    except InputError:
        return False
    return True


def require_valid(name: str, document: str, stored_options: str) -> None:
    """Raises `Refused` unless the document loads and its sheet can be worked out."""
    character = _loaded(name, document, stored_options)
    try:
        _lay_out(character)
    except InputError as error:
        raise _would_not_fit(name, error) from None


def require_valid_under(name: str, document: str, old_options: str, new_options: str) -> None:
    """As `require_valid`, but a sheet that cannot be worked out as it is does not hold up new options."""
    character = _loaded(name, document, new_options)
    if not is_workable(character) and is_workable(parsed(document, old_options)):
        require_valid(name, document, new_options)


def _loaded(name: str, document: str, stored_options: str) -> Character:
    try:
        return parsed(document, stored_options)
    except InputError as error:
        raise _would_not_fit(name, error) from None
    except (ValueError, TypeError, RecursionError):
        raise Refused(msg("server.damaged_entry")) from None


def _would_not_fit(name: str, error: InputError) -> Refused:
    return Refused(msg("server.would_not_fit", name=name, cause=error.message))


def document_of(character: Character) -> str:
    """Unchecked, so it is not for storing."""
    return _document(character.name, to_document(character))


def stored(character: Character, stored_options: str) -> str:
    """The document to store."""
    document = document_of(character)
    try:
        _lay_out(_loaded(character.name, document, stored_options))
    except InputError as error:
        raise error.inside(source=character.name) from None
    return document


def revised(character: Character, earlier: str, stored_options: str) -> str:
    """As `stored`, but the large parts that an earlier document has too are not written or checked anew."""
    old, old_data = parsed(earlier, stored_options), loaded(earlier)
    if old_data.get("version") != (version := version_for(character)):
        return stored(character, stored_options)
    same = _unchanged(character, old, old_data)
    data, given = _filled(character.to_data(without=same), same, old, old_data)
    document = _document(character.name, {"version": version, **data})
    try:
        checked = validate(type(old), {**given, "options": old.options})
        if games.slight_change(old, character) is None:
            _work_out(checked)
    except InputError as error:
        raise _would_not_fit(character.name, error) from None
    _remember(document, stored_options, checked)
    return document


def _document(name: str, data: dict[str, Any]) -> str:
    data.pop("options", None)
    document = dumped(data)
    if len(document) > limits.CHARACTER_BYTES:
        raise InputError(msg("input.too_large", megabytes=limits.CHARACTER_BYTES // 2**20), source=name)
    return document


def _unchanged(new: Model, old: Model, old_data: dict[str, Any]) -> dict[str, Any]:
    """The lists and models that are as they were, each as `True`. A changed model maps to those within it."""
    same: dict[str, Any] = {}
    for name, part in old_data.items():
        now, before = getattr(new, name, None), getattr(old, name, None)
        if isinstance(now, tuple | Model) and (now is before or now == before):
            same[name] = True
        elif isinstance(now, Model) and isinstance(before, type(now)) and isinstance(part, dict):
            same[name] = _unchanged(now, before, part)
    return same


def _filled(
    changed: dict[str, Any], same: dict[str, Any], old: Model, old_data: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The whole data; and that again with the unchanged parts as models, which validation takes as sound."""
    data, given = dict(changed), dict(changed)
    for name, within in same.items():
        if within is True:
            data[name], given[name] = old_data[name], getattr(old, name)
        elif name in changed:
            data[name], given[name] = _filled(changed[name], within, getattr(old, name), old_data[name])
    return {name: data[name] for name in (*old_data, *data) if name in data}, given
