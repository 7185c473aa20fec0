"""Lets code in the event loop read the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from resleeve.server.errors import Unavailable
from resleeve.server.store.transactions import explained

T = TypeVar("T")


class DatabaseThreads:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(3, "database")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, subject: str, function: Callable[[], T]) -> T:
        """Calls with the same `subject`, such as a campaign's id, run one at a time."""
        async with self._turns.setdefault(subject, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._threads, _with_retry, function)


def _with_retry(function: Callable[[], T]) -> T:
    """This thread's connection may have died since its last use, so one failure proves nothing."""
    with suppress(Unavailable), explained():
        return function()
    with explained():
        return function()
