"""However many slow requests a campaign sends, the other campaigns are served."""

import asyncio

import pytest

from resleeve.server import workers
from resleeve.server.gateway import request_queue
from resleeve.server.gateway.request_queue import RequestQueue


@pytest.fixture(autouse=True)
def _short_turns(monkeypatch):
    monkeypatch.setattr(request_queue, "SERVER_TURN_SECONDS", 0.001)
    monkeypatch.setattr(request_queue, "CAMPAIGN_TURN_SECONDS", 0.001)


async def quick(ready):
    pass


@pytest.mark.parametrize(
    ("begin", "at_once"),
    [
        (lambda ready: None, request_queue.COMPUTING_PER_CAMPAIGN),
        (lambda ready: ready(), request_queue.THREADS_PER_CAMPAIGN),
        (lambda ready: workers.caller.get().on_wait(), request_queue.THREADS_PER_CAMPAIGN),
    ],
    ids=["computing", "downloading", "waiting for a worker"],
)
def test_a_campaigns_slow_requests_take_only_its_share_of_the_threads(begin, at_once):
    async def scenario():
        queue, finish, started = RequestQueue(), asyncio.Event(), []

        async def slow(ready):
            started.append(begin(ready))
            await finish.wait()

        requests = asyncio.gather(*(queue.run("slow", slow) for _ in range(50)))
        while len(started) < at_once:
            await asyncio.sleep(0.001)
        for _ in range(20):
            await queue.run("other", quick)
            await asyncio.sleep(0.002)
        running = len(started)
        finish.set()
        await requests
        return running, len(started)

    assert asyncio.run(asyncio.wait_for(scenario(), 30)) == (at_once, 50)
    assert at_once < request_queue.THREADS / 2


def test_campaigns_take_turns(monkeypatch):
    monkeypatch.setattr(request_queue, "SERVER_TURN_SECONDS", 30)
    served = []

    async def send(queue, campaign):
        async def handler(ready):
            served.append(campaign)

        await queue.run(campaign, handler)

    async def scenario():
        queue = RequestQueue()
        await asyncio.gather(*(send(queue, campaign) for campaign in "aaaaabbc"))

    asyncio.run(scenario())
    assert "".join(served) == "abcabaaa"


def test_a_request_that_fails_gives_its_turn_back():
    async def broken(ready):
        raise ValueError("broken")

    async def scenario():
        queue = RequestQueue()
        failures = [queue.run("one", broken) for _ in range(20)]
        return await asyncio.gather(*failures, queue.run("one", quick), return_exceptions=True)

    *errors, last = asyncio.run(asyncio.wait_for(scenario(), 30))
    assert ({type(error) for error in errors}, last) == ({ValueError}, None)
