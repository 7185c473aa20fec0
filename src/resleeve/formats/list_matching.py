"""Matches the entries of a changed list with those of the old one."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any


def identity(entry: Any) -> str | None:
    """An entry's id, name or label."""
    known = (entry.get(key) for key in ("id", "name", "label")) if isinstance(entry, dict) else ()
    return next((str(name) for name in known if name is not None), None)


def origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each entry of `new` its index in `old`, or `None` if it has been added."""
    found: list[int | None] = [None] * len(new)
    tests: tuple[Callable[[Any], str | None], ...] = (repr, identity)
    for test in tests:
        taken = set(found)
        free: dict[str | None, deque[int]] = defaultdict(deque)
        for index, entry in enumerate(old):
            if index not in taken:
                free[test(entry)].append(index)
        for index, entry in enumerate(new):
            if found[index] is None and free[mark := test(entry)]:
                found[index] = free[mark].popleft()
    return found
