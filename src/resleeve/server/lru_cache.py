"""A cache with a bound on the total size of its values."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class LruCache(Generic[K, V]):
    """When it is full, whatever has gone unused for longest is dropped. Threads may share it."""

    def __init__(self, room: int) -> None:
        self._kept: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._room = room
        self._lock = threading.Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: K, value: V, size: int) -> None:
        with self._lock:
            self._drop(key)
            self._kept[key] = value, size
            self._room -= size
            while self._room < 0:
                self._drop(next(iter(self._kept)))

    def drop(self, key: K) -> None:
        with self._lock:
            self._drop(key)

    def _drop(self, key: K) -> None:
        if key in self._kept:
            self._room += self._kept.pop(key)[1]
