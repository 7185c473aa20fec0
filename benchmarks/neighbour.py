"""Ordinary tables beside one that sends the slowest action in a loop: a year's downtime of a huge ego."""

import asyncio
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import Measurement, percentile
from benchmarks.evening import Evening, Result
from benchmarks.tables import Table, seat_tables
from resleeve.core.limits import FIGURE
from resleeve.rules.eclipse.ego import MOST_ROWS
from tests.formats.egos import described_ego
from tests.server.postgres import Postgres, programs
from tests.server.running import Server, ok

TABLES, PER_SECOND, SECONDS, WITHIN_MS = 20, 4, 25, 200


def run() -> Iterator[Measurement]:
    yield from _measure("SQLite")
    if programs():
        with Postgres() as postgres:
            yield from _measure("PostgreSQL", "--database", postgres.new_database())


def _measure(name: str, *options: str) -> Iterator[Measurement]:
    with TemporaryDirectory() as scratch, Server(Path(scratch, "data"), *options) as server:
        tables = seat_tables(server.owner, TABLES)
        asyncio.run(_play(server, tables, 6))
        yield _figure(f"{name}: alone", asyncio.run(_play(server, tables, SECONDS / 2)), None, "")
        for skills in (400, MOST_ROWS):
            stop = threading.Event()
            with ThreadPoolExecutor(1) as thread:
                loop = thread.submit(_keep_busy, server, _troubled_ego(server, skills), stop)
                try:
                    result = asyncio.run(_play(server, tables, SECONDS))
                finally:
                    stop.set()
            note = f"; a downtime took {statistics.median(loop.result()):.2f} s"
            yield _figure(f"{name}: beside {skills} skills", result, WITHIN_MS, note)
            yield Measurement(f"{name}: errors and missed events", result.errors, "", at_most=0)


def _troubled_ego(server: Server, skills: int) -> str:
    """It has more Derangement than the loop can shed."""
    data = described_ego(skills=skills)
    data["ego"]["derangement"] = FIGURE
    return server.owner.character(server.owner.campaign("eclipse"), data)


def _keep_busy(server: Server, id: str, stop: threading.Event) -> list[float]:
    """The seconds of each downtime. Undoing it gives the next one the same work."""
    client, seconds = server.client(server.owner.token), []
    while not stop.is_set():
        start = time.perf_counter()
        ok(client.act(id, "downtime", days=366, therapist=12))
        seconds.append(time.perf_counter() - start)
        ok(client.api("POST", f"/characters/{id}/undo"))
    return seconds


async def _play(server: Server, tables: list[Table], seconds: float) -> Result:
    async with Evening(server.port, tables, pages=True) as evening:
        return await evening.play(PER_SECOND, seconds)


def _figure(name: str, result: Result, at_most: int | None, more: str) -> Measurement:
    delays = result.delays_ms
    note = (
        f"{TABLES} tables, pages; median {statistics.median(delays):.0f}, slowest {max(delays):.0f} ms{more}"
    )
    return Measurement(
        f"{name}, action seen, 95th percentile", percentile(delays, 0.95), "ms", at_most, note=note
    )
