"""What a person's character document should say once the character has changed.

The document that `to_document` makes would do, but it drops their explicit defaults, spells out their
shorthands and sorts their keys. So only the differences are carried into what they wrote.
"""

from contextlib import suppress
from typing import Any

from resleeve.core.errors import InputError
from resleeve.formats.characters import VERSION, from_document, to_document
from resleeve.formats.list_matching import origins
from resleeve.rules.common.character import Character

_ROUNDS = 4
_ABSENT: Any = object()


def revised(written: dict[str, Any], character: Character) -> dict[str, Any]:
    """Data that reads as `character` and is as close to `written` as it can be."""
    brief, full = to_document(character), _in_full(character)
    if int(written.get("version", 1)) < brief["version"]:
        written = {**written, "version": brief["version"]}
    for shorthands in (True, False):
        with suppress(InputError):
            # One change can move a default: spending a charge makes `max_charges` necessary.
            data = written
            for _ in range(_ROUNDS):
                if (read := from_document(data)) == character:
                    return data
                data = _carried(data, _in_full(read), full, brief, shorthands)
    return brief


def _in_full(character: Character) -> dict[str, Any]:
    return {"version": VERSION, "$schema": None, **character.model_dump(mode="json", by_alias=True)}


def _carried(written: Any, old: Any, new: Any, brief: Any, shorthands: bool) -> Any:
    """`written` means `old` and is to mean `new`. `brief` is `new` without defaults, if anything is left."""
    if old == new and written is not _ABSENT:
        return written
    if isinstance(old, dict) and isinstance(new, dict) and (written is _ABSENT or isinstance(written, dict)):
        parts = brief if isinstance(brief, dict) else {}
        return _mapping({} if written is _ABSENT else written, old, new, parts, shorthands)
    if all(isinstance(one, list) for one in (written, old, new, brief)) and len(written) == len(old):
        return [
            short if index is None else _carried(written[index], old[index], entry, short, shorthands)
            for entry, short, index in zip(new, brief, origins(old, new), strict=False)
        ]
    return new if brief is _ABSENT else brief


def _mapping(
    written: dict[str, Any], old: dict[str, Any], new: dict[str, Any], brief: dict[str, Any], shorthands: bool
) -> dict[str, Any]:
    kept = [key for key in written if key in new or (shorthands and key not in old)]
    changed = [key for key in new if old.get(key, _ABSENT) != new[key]]
    needed = brief if not shorthands and written.keys() - old.keys() else ()
    data = {}
    for key in dict.fromkeys((*kept, *changed, *needed)):
        if key not in new:
            data[key] = written[key]
        elif key in old:
            given = written.get(key, _ABSENT)
            data[key] = _carried(given, old[key], new[key], brief.get(key, _ABSENT), shorthands)
        else:
            data[key] = brief.get(key, new[key])
    return data
