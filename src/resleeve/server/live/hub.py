"""Takes each change to everyone who listens. It lives in the event loop.

Play in this process is rendered by the thread that wrote it. Anything else is read back in a worker thread.
"""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from resleeve.server.errors import Unavailable
from resleeve.server.live.delivery import Events, Subscriber, deliveries, latest, straight_from
from resleeve.server.services.journal import Journal
from resleeve.server.store.transactions import explained

T = TypeVar("T")
PING_SECONDS = 20
LOOK_SECONDS = 2
_log = logging.getLogger(__name__)


class _Room:
    """Those who listen to one campaign."""

    def __init__(self) -> None:
        self.subscribers: tuple[Subscriber, ...] = ()
        self.turn = threading.Lock()
        """Held from looking at what they have seen until their events are queued, to keep those in order."""

    @property
    def open(self) -> list[Subscriber]:
        return [one for one in self.subscribers if not one.closed]


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(2, "live")
        self._rooms: dict[str, _Room] = {}
        self._changed: set[str] = set()
        self._pumps: dict[str, asyncio.Task[None]] = {}
        self._chores = [self._loop.create_task(self._ping()), self._loop.create_task(self._look())]
        self._closed = False

    async def read(self, function: Callable[[], T]) -> T:
        """Runs something that needs the database."""
        return await self._loop.run_in_executor(self._threads, _reconnecting, function)

    def streams_of(self, subscriber: Subscriber) -> int:
        room = self._rooms.get(subscriber.campaign_id, _Room())
        return sum(other.access.token_id == subscriber.access.token_id for other in room.subscribers)

    def join(self, subscriber: Subscriber) -> None:
        self._rooms.setdefault(subscriber.campaign_id, _Room()).subscribers += (subscriber,)
        if self._closed:
            subscriber.close()
        self._wake(subscriber.campaign_id)

    def leave(self, subscriber: Subscriber) -> None:
        room = self._rooms[subscriber.campaign_id]
        room.subscribers = tuple(one for one in room.subscribers if one is not subscriber)
        if not room.subscribers:
            del self._rooms[subscriber.campaign_id]

    def notify(self, campaign_id: str) -> None:
        """From any thread."""
        if campaign_id in self._rooms:
            self._loop.call_soon_threadsafe(self._wake, campaign_id)

    def written(self, journal: Journal) -> None:
        """From the thread that has committed it."""
        room, events = self._rooms.get(journal.campaign.id), None
        if room and room.turn.acquire(blocking=False):
            try:
                with explained():
                    events = straight_from(journal, room.open)
                if events is not None:
                    self._loop.call_soon_threadsafe(_push, events)
            except Unavailable:
                pass  # the action stands, and is read back like any other change
            except Exception:
                _log.exception("a live update failed")
            finally:
                room.turn.release()
        if events is None:
            self.notify(journal.campaign.id)

    def close(self) -> None:
        self._closed = True
        for task in (*self._chores, *self._pumps.values()):
            task.cancel()
        for subscriber in self._everyone():
            subscriber.close()

    def _everyone(self) -> list[Subscriber]:
        return [subscriber for room in self._rooms.values() for subscriber in room.subscribers]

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
            if not (room := self._rooms.get(campaign_id)):
                continue
            try:
                if await self.read(partial(self._deliver, campaign_id, room)):
                    self._changed.add(campaign_id)
            except Unavailable:
                break  # `_look` comes back to it
            except Exception:
                _log.exception("a live update failed")
                for subscriber in room.subscribers:
                    subscriber.close()
        del self._pumps[campaign_id]

    def _deliver(self, campaign_id: str, room: _Room) -> bool:
        with room.turn:
            events, more = deliveries(campaign_id, room.open)
            self._loop.call_soon_threadsafe(_push, events)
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
                    if any(one.seen != numbers.get(campaign_id) for one in room.subscribers):
                        self._wake(campaign_id)


def _push(events: Events) -> None:
    for subscriber, event in events.items():
        if event is None:
            subscriber.close()
        else:
            subscriber.push(event)


def _reconnecting(function: Callable[[], T]) -> T:
    """This thread's connection may have died since its last use, so one failure proves nothing."""
    with suppress(Unavailable), explained():
        return function()
    with explained():
        return function()
