"""A character's backups in compact form: each as its difference from the one before.

A character document lists whole backups under `backups`. From version 2 it may hold `backup_changes` instead.
Only a game whose character names a `backup_model` has either.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.formats.differences import Patch, difference, patched
from resleeve.rules.common.character import Character

BACKUPS, CHANGES = "backups", "backup_changes"
EXPANDED_BYTES = 32 * 2**20
"""The limit for all of a character's backups together, written out in full."""


def backups_of(character: Character) -> tuple[Model, ...]:
    return getattr(character, BACKUPS) if character.backup_model else ()


def without_backups(character: Character) -> Character:
    return character.replace(**{BACKUPS: ()}) if backups_of(character) else character


def as_changes(backups: Sequence[Any]) -> list[Patch]:
    """`backup_changes` for the data of whole backups."""
    return list(map(difference, [{}, *backups], backups))


def revised_changes(backups: Sequence[Model], old: Sequence[Model], old_changes: list[Patch]) -> list[Patch]:
    """`backup_changes` for these backups. What they share with `old` is taken from `old_changes`."""
    start: dict[str, Any] = {}
    known = dict(zip(map(id, old), _expanded(old_changes), strict=True))
    patches = dict(zip(pairwise(map(id, [start, *known.values()])), old_changes, strict=True))
    whole = [start, *(known.get(id(backup)) or backup.to_data() for backup in backups)]
    return [patches.get((id(one), id(other))) or difference(one, other) for one, other in pairwise(whole)]


def read_changes(changes: Any, build: Callable[[Any], Model]) -> tuple[Model, ...]:
    """The backups, each made from its data by `build`. They share their equal parts. Raises `InputError`."""
    backups: list[Model] = []
    earlier, size = None, 0
    for index, data in enumerate(_expanded(changes)):
        if (size := size + len(json.dumps(data, default=str))) > EXPANDED_BYTES:
            raise InputError(msg("backups.too_large", megabytes=EXPANDED_BYTES // 2**20)).inside(BACKUPS)
        try:
            backups.append(build(_reusing(data, earlier, backups[-1]) if backups else data))
        except InputError as error:
            raise error.inside(BACKUPS, index) from None
        earlier = data
    return tuple(backups)


def _expanded(changes: Any) -> Iterator[Any]:
    """The data of each backup."""
    if not isinstance(changes, list) or len(changes) > limits.ENTRIES:
        raise InputError(msg("backups.bad_change")).inside(CHANGES)
    data: Any = {}
    for index, patch in enumerate(changes):
        try:
            yield (data := patched(data, patch))
        except ValueError:
            raise InputError(msg("backups.bad_change")).inside(CHANGES, index) from None


def _reusing(data: Any, earlier: Any, built: Any) -> Any:
    """`data`, where each list entry that it shares with `earlier` is the model `built` from that."""
    if isinstance(data, dict) and isinstance(earlier, dict) and isinstance(built, Model):
        return {key: _reusing(data[key], earlier.get(key), vars(built).get(key)) for key in data}
    if isinstance(data, list) and isinstance(earlier, list) and isinstance(built, tuple):
        known = dict(zip(map(id, earlier), built, strict=True)) if len(earlier) == len(built) else {}
        return [model if isinstance(model := known.get(id(entry)), Model) else entry for entry in data]
    return data
