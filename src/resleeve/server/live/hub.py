"""Takes each change to everyone who listens. It lives in the event loop, and reads in a worker thread."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from resleeve.server.errors import Unavailable
from resleeve.server.live.delivery import Subscriber, deliveries, latest
from resleeve.server.store.transactions import explained

T = TypeVar("T")
PING_SECONDS = 20
LOOK_SECONDS = 2
_log = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(2, "live")
        self._rooms: defaultdict[str, set[Subscriber]] = defaultdict(set)
        self._changed: set[str] = set()
        self._pumps: dict[str, asyncio.Task[None]] = {}
        self._chores = [self._loop.create_task(self._ping()), self._loop.create_task(self._look())]
        self._closed = False

    async def read(self, function: Callable[[], T]) -> T:
        """Runs something that needs the database."""
        return await self._loop.run_in_executor(self._threads, _reconnecting, function)

    def streams_of(self, subscriber: Subscriber) -> int:
        room = self._rooms.get(subscriber.campaign_id, ())
        return sum(other.seat.token_id == subscriber.seat.token_id for other in room)

    def join(self, subscriber: Subscriber) -> None:
        self._rooms[subscriber.campaign_id].add(subscriber)
        if self._closed:
            subscriber.close()
        self._wake(subscriber.campaign_id)

    def leave(self, subscriber: Subscriber) -> None:
        room = self._rooms[subscriber.campaign_id]
        room.discard(subscriber)
        if not room:
            del self._rooms[subscriber.campaign_id]

    def notify(self, campaign_id: str) -> None:
        """From any thread."""
        if campaign_id in self._rooms:
            self._loop.call_soon_threadsafe(self._wake, campaign_id)

    def close(self) -> None:
        self._closed = True
        for task in (*self._chores, *self._pumps.values()):
            task.cancel()
        for subscriber in self._everyone():
            subscriber.close()

    def _everyone(self) -> list[Subscriber]:
        return [subscriber for room in self._rooms.values() for subscriber in room]

    def _wake(self, campaign_id: str) -> None:
        if self._closed:
            return
        self._changed.add(campaign_id)
        if campaign_id not in self._pumps:
            self._pumps[campaign_id] = self._loop.create_task(self._pump(campaign_id))

    async def _pump(self, campaign_id: str) -> None:
        """One for each campaign at a time. What happens while it reads goes out together next."""
        while campaign_id in self._changed:
            self._changed.discard(campaign_id)
            room = [one for one in self._rooms.get(campaign_id, ()) if not one.closed]
            try:
                if room and await self._deliver(campaign_id, room):
                    self._changed.add(campaign_id)
            except Unavailable:
                break  # `_look` comes back to it
            except Exception:
                _log.exception("a live update failed")
                for subscriber in room:
                    subscriber.close()
        del self._pumps[campaign_id]

    async def _deliver(self, campaign_id: str, room: Sequence[Subscriber]) -> bool:
        events, more = await self.read(lambda: deliveries(campaign_id, room))
        for subscriber, event in events.items():
            if event is None:
                subscriber.close()
            else:
                subscriber.push(event)
        return more

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            for subscriber in self._everyone():
                subscriber.push(subscriber.feed.ping)

    async def _look(self) -> None:
        """Finds changes of which no word came: another process's on SQLite, or any during an outage."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            with suppress(Unavailable):
                numbers = await self.read(latest) if self._rooms else {}
                for campaign_id, room in self._rooms.items():
                    if any(subscriber.seen != numbers.get(campaign_id) for subscriber in room):
                        self._wake(campaign_id)


def _reconnecting(function: Callable[[], T]) -> T:
    """This thread's connection may have died since its last use, so one failure proves nothing."""
    with suppress(Unavailable), explained():
        return function()
    with explained():
        return function()
