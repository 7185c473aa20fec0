"""Reuses what was computed from the very same immutable objects, for as long as one piece of work lasts.

An action reads a character's sheet many times, and changes little that the sheet is computed from. Nothing
outlives the `reusing` block or is shared between threads, so nothing is invalidated or locked.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar

from pydantic import BaseModel

A = TypeVar("A")
T = TypeVar("T")
_MOST = 1_000
_kept: ContextVar[dict[object, tuple[Any, object]] | None] = ContextVar("kept", default=None)


@contextmanager
def reusing() -> Iterator[None]:
    """Lets `reused` keep its results until the outermost such block ends."""
    kept = _kept.get()
    token = _kept.set({} if kept is None else kept)
    try:
        yield
    finally:
        _kept.reset(token)


def reused(compute: Callable[[A], T], argument: A, inputs: tuple[object, ...] = ()) -> T:
    """`compute(argument)`, or its earlier result for the same `inputs`, which are all that it reads.

    By default the argument is the only input.

    >>> words = ("a", "b")
    >>> with reusing():
    ...     reused(list, words) is reused(list, words)
    True
    """
    if (kept := _kept.get()) is None:
        return compute(argument)
    inputs = inputs or (argument,)
    key = (compute, *map(id, inputs))
    if (found := kept.get(key)) is None:
        if len(kept) >= _MOST:
            kept.clear()
        # The entry keeps the inputs alive, so that no other object can get their ids.
        found = kept[key] = compute(argument), inputs
    result: T = found[0]
    return result


def fields_except(model: BaseModel, names: frozenset[str]) -> tuple[object, ...]:
    """The values of a model's other fields."""
    return _getter(type(model), names)(vars(model))


@cache
def _getter(kind: type[BaseModel], names: frozenset[str]) -> Callable[[Any], tuple[object, ...]]:
    return itemgetter(*(name for name in kind.model_fields if name not in names))
