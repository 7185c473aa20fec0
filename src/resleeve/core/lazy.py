"""A cached property that takes no lock.

In Python 3.11, `functools.cached_property` holds one lock for all instances while it computes. One table's
sheet would wait for another's, and two sheets whose properties need each other could deadlock. Models still
use that one, because Pydantic knows it and their properties are trivial.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached_property(Generic[T]):
    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self.compute.__name__] = self.compute(instance)
        return value
