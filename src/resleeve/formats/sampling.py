"""Large data that is wrong throughout is refused by its beginning.

Pydantic collects every error before it reports any, which for half a million takes seconds and most of a GiB.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import Any

from resleeve.core.errors import InputError, Problem

_LARGE = 20_000
_SAMPLE = 2_000
_KEYS = 100
"""More than any model has fields."""
_CONVINCING = 5
"""Cutting lists short can cause a few problems by itself, such as a worn morph that is no longer there."""


def levels(data: Any) -> Iterator[list[Any]]:
    """The lists and mappings in `data`, by their depth."""
    level = [data] if isinstance(data, dict | list) else []
    while level:
        yield level
        inside = (holder.values() if isinstance(holder, dict) else holder for holder in level)
        level = [item for items in inside for item in items if type(item) is dict or type(item) is list]


def try_a_sample(build: Callable[[Any], object], data: Any) -> None:
    """Raises the `InputError` of the first part of large data, where the rest could not mend it."""
    if not _is_large(data):
        return
    try:
        build(_Sampler().take(data))
    except InputError as error:
        if len(error.problems) >= _CONVINCING or any(map(_is_unknown_key, error.problems)):
            raise
    except RecursionError:  # the full check names that
        return


def _is_large(data: Any) -> bool:
    sizes = accumulate(sum(map(len, level)) for level in levels(data))
    return any(size > _LARGE for size in sizes)


def _is_unknown_key(problem: Problem) -> bool:
    cause = problem.cause
    return cause.code.startswith("input.unknown") and problem.path[-1:] == (cause.values.get("word"),)


class _Sampler:
    def __init__(self) -> None:
        self.left = _SAMPLE

    def take(self, data: Any) -> Any:
        self.left -= 1
        if isinstance(data, dict):
            return {key: self.take(value) for key, value in islice(data.items(), _KEYS)}
        if not isinstance(data, list):
            return data
        taken: list[Any] = []
        for item in data:
            if taken and self.left <= 0:
                break
            taken.append(self.take(item))
        return taken
