"""A stored character's outline, and the little of it that is worth keeping from one action to the next."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import NamedTuple

from resleeve.core.messages import Message
from resleeve.outline import outline
from resleeve.outline.parts import Offer, Outline, Row
from resleeve.rules.common.character import Character
from resleeve.rules.games import slight_change
from resleeve.server.recent import Recent
from resleeve.server.services.records import Record

_TURNS = [threading.RLock() for _ in range(64)]


def turn(record: Record) -> AbstractContextManager[bool]:
    """A table's devices ask for a new state at the same moment. One works it out, and the others wait."""
    return _TURNS[hash(record.id) % len(_TURNS)]


@lru_cache(maxsize=8)
def _outline(record: Record) -> Outline:
    return outline(record.character)


def outline_of(record: Record) -> Outline:
    with turn(record):
        return _outline(record)


def rows_of(record: Record) -> Iterator[Row]:
    return (row for section in outline_of(record).sections for row in section.rows)


class Glance(NamedTuple):
    subtitle: Message
    vitals: Sequence[Row]
    pending: Sequence[Row]
    initiative: tuple[float, ...] | None
    offers: Mapping[str, Sequence[Offer]]
    """What can be done with each figure, by its key."""


_glances: Recent[str, tuple[Character, Glance]] = Recent(10 * 2**20)


def glance_at(record: Record) -> Glance:
    earlier = _glances.get(record.id)
    if earlier and slight_change(earlier[0], record.character) is not None:
        glance = earlier[1]
    else:
        whole = outline_of(record)
        offers = {row.key: row.offers for row in reversed([*rows_of(record)]) if row.key and row.offers}
        glance = Glance(whole.subtitle, whole.vitals, whole.pending, whole.initiative, offers)
    _glances.put(record.id, (record.character, glance), len(record.document) + 2000)
    return glance
