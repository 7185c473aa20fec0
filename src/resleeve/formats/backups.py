"""A character's backups in compact form: each as its difference from the one before.

A character document lists whole backups under `backups`. From version 2 it may hold `backup_changes` instead.
Only a game whose character names a `backup_model` has either.
"""

import json
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.formats.differences import Patch, difference, patched, reusing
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


class ReadBackup(NamedTuple):
    """One of `backup_changes` with the backup that it leads to."""

    patch: Patch
    data: Any
    model: Model
    total_bytes: int
    """Of this backup and all before it, written out in full."""


def revised_changes(
    backups: Sequence[Model], old: Sequence[Model], read: Sequence[ReadBackup]
) -> list[Patch]:
    """`backup_changes` for these backups. Those among `old`, which was `read`, are not dumped again."""
    known = {id(model): one.data for model, one in zip(old, read, strict=True)}
    start: dict[str, Any] = {}
    earlier = [start, *known.values()]
    patches = {(id(before), id(one.data)): one.patch for before, one in zip(earlier, read, strict=False)}
    whole = [start, *(known.get(id(backup)) or backup.to_data() for backup in backups)]
    return [patches.get((id(one), id(other))) or difference(one, other) for one, other in pairwise(whole)]


def read_changes(
    changes: Any, build: Callable[[Any], Model], known: Sequence[ReadBackup] = ()
) -> list[ReadBackup]:
    """The backups, each made from its data by `build`. They share their equal parts. Raises `InputError`.

    As far as the changes begin like those that are `known`, they are not read again.
    """
    if not isinstance(changes, list) or len(changes) > limits.ENTRIES:
        raise InputError(msg("backups.bad_change")).inside(CHANGES)
    read = [
        one for one, _ in takewhile(lambda pair: pair[0].patch == pair[1], zip(known, changes, strict=False))
    ]
    for index, patch in enumerate(changes[len(read) :], len(read)):
        earlier, built, size = read[-1][1:] if read else ({}, None, 0)
        try:
            data = patched(earlier, patch)
            size += len(json.dumps(data, default=str))
        except (ValueError, TypeError, RecursionError):
            raise InputError(msg("backups.bad_change")).inside(CHANGES, index) from None
        if size > EXPANDED_BYTES:
            raise InputError(msg("backups.too_large", megabytes=EXPANDED_BYTES // 2**20)).inside(BACKUPS)
        try:
            read.append(ReadBackup(patch, data, build(reusing(data, earlier, built)), size))
        except InputError as error:
            raise error.inside(BACKUPS, index) from None
    return read
