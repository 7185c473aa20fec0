"""Picking one of the things that wait for an answer, such as attacks, while the list may be changing."""

import json
import zlib
from collections.abc import Sequence
from typing import Annotated, TypeVar

from resleeve.core.errors import Refused
from resleeve.core.hints import Hidden
from resleeve.core.messages import Message, msg
from resleeve.core.model import Count, Model, Name

M = TypeVar("M", bound=Model)

Position = Annotated[Count, Hidden()]
"""Which of the waiting things, counted from 0."""
Seen = Annotated[Name | None, Hidden()]
"""The `fingerprint` of the one that a button stood beside. It finds that one wherever it is by now."""


def checksum(*items: Model) -> str:
    return f"{zlib.crc32(json.dumps([item.to_data() for item in items], sort_keys=True).encode()):08x}"


def fingerprint(items: Sequence[Model], item: Model) -> str:
    """A checksum of a waiting thing, and how many equal ones wait. Once there are fewer, it may be gone."""
    return f"{checksum(item)}-{items.count(item)}"


def position(items: Sequence[Model], number: int, seen: str | None, missing: Message) -> int:
    """Where the thing that is meant stands now. `missing` is the refusal for a number beyond the list."""
    if seen is None:
        if number >= len(items):
            raise Refused(missing)
        return number
    content, _, count = seen.partition("-")
    equal = [index for index, item in enumerate(items) if checksum(item) == content]
    if not (count.isdecimal() and 0 < int(count) <= len(equal)):
        raise Refused(msg("common.refused.settled_meanwhile"))
    return number if number in equal else equal[0]


def without(items: Sequence[M], index: int) -> tuple[M, ...]:
    return (*items[:index], *items[index + 1 :])
