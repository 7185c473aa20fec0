"""Decides when each request gets a thread, so that no campaign holds up another.

Requests wait in the event loop, where they hold no thread. They run one after the other, because many at once
would share one interpreter and all finish late. A request that proves slow goes on beside the queue, and from
then on counts against its own campaign only.
"""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from resleeve.server import limits, workers

THREADS = limits.SLOW_AT_ONCE + limits.SLOW_WAITING + 8
THREADS_PER_CAMPAIGN = limits.SLOW_WAITING_PER_CAMPAIGN + 3
COMPUTING_PER_CAMPAIGN = 2
"""Threads that wait neither for a worker nor for a download. Each of them slows every other thread."""
SERVER_TURN_SECONDS = 0.05
CAMPAIGN_TURN_SECONDS = 1.0
SHORT_SWITCH_SECONDS = 0.0002

Handler = Callable[[Callable[[], None]], Coroutine[Any, Any, None]]
"""Serves one request. It calls its argument once the reply is ready and only has to be sent."""


class _CampaignLimits:
    def __init__(self) -> None:
        self.threads = asyncio.Semaphore(THREADS_PER_CAMPAIGN)
        self.computing = asyncio.Semaphore(COMPUTING_PER_CAMPAIGN)
        self.turn = asyncio.Lock()
        self.workers = workers.Quota()


class RequestQueue:
    def __init__(self, at_once: int = 1) -> None:
        self._turn = asyncio.Semaphore(at_once)
        self._campaigns: WeakValueDictionary[str, _CampaignLimits] = WeakValueDictionary()
        self._slow = 0
        self._usual_switch_seconds = sys.getswitchinterval()

    async def run(self, campaign_id: str | None, handler: Handler) -> None:
        """Runs `handler` in its turn. A campaign has one place in the server's queue, whatever it sends."""
        campaign = _CampaignLimits()
        if campaign_id:
            campaign = self._campaigns.setdefault(campaign_id, campaign)
        loop, computed = asyncio.get_running_loop(), asyncio.Event()
        workers.caller.set(workers.Caller(campaign.workers, lambda: loop.call_soon_threadsafe(computed.set)))
        async with campaign.threads:
            async with campaign.computing, AsyncExitStack() as scope:
                async with campaign.turn:
                    async with self._turn:
                        request = asyncio.create_task(handler(computed.set))
                        request.add_done_callback(lambda _: computed.set())
                        await _wait(computed, SERVER_TURN_SECONDS)
                    if not computed.is_set():
                        scope.enter_context(self._giving_way())
                    await _wait(computed, CAMPAIGN_TURN_SECONDS)
                await computed.wait()
            await request

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """Makes threads switch often while a slow request runs.

        Other requests release the interpreter at each SQL statement, and would wait 5 ms to get it back.
        """
        self._slow += 1
        sys.setswitchinterval(SHORT_SWITCH_SECONDS)
        try:
            yield
        finally:
            self._slow -= 1
            if not self._slow:
                sys.setswitchinterval(self._usual_switch_seconds)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
