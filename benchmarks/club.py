"""200 tables at once on SQLite: how soon the others at a table see an action."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import Measurement, cpu_seconds, percentile, processes_of
from benchmarks.evening import Evening, Result
from benchmarks.tables import Table, seat_tables, start_fight
from tests.server.running import Server

TABLES, EVERY_SECONDS, WITHIN_MS = 200, 5, 100
SECONDS, STEP_SECONDS = 20, 6
STEPS = (10, 15, 20, 25, 30, 40, 60, 80, 110, 150, 200, 270, 360)
"""Actions a second. From the club's rate they are tried upwards, or downwards if it was too much."""


def run() -> Iterator[Measurement]:
    yield from measure("SQLite", fights=True)


def measure(name: str, *options: str, fights: bool = False) -> Iterator[Measurement]:
    """On a server that is started with these options. With `fights`, then also with a fight at each table."""
    with TemporaryDirectory() as scratch, Server(Path(scratch, "data"), *options) as server:
        tables = seat_tables(server.owner, TABLES)
        for fighting, pages in product((False, True) if fights else (False,), (False, True)):
            for table in tables if fighting else ():
                start_fight(server.owner, table)
            label = f"{name}, {'pages' if pages else 'API'}{', in fights' if fighting else ''}"
            yield from asyncio.run(_collect(_club(label, server, tables, pages)))


async def _collect(measurements: AsyncIterator[Measurement]) -> list[Measurement]:
    return [one async for one in measurements]


async def _club(label: str, server: Server, tables: list[Table], pages: bool) -> AsyncIterator[Measurement]:
    rate = TABLES / EVERY_SECONDS
    processes = processes_of(server.process.pid)
    async with Evening(server.port, tables, pages=pages) as evening:
        await evening.play(rate, 3)
        spent = cpu_seconds(processes)
        result = await evening.play(rate, SECONDS)
        spent = cpu_seconds(processes) - spent
        delay = percentile(result.delays_ms, 0.95)
        note = (
            f"{TABLES} tables of 5 devices, each acting every {EVERY_SECONDS} s for {SECONDS} s; "
            f"median {statistics.median(result.delays_ms):.0f} ms; "
            f"{spent * 1000 / (rate * SECONDS):.1f} ms of the server's CPU for each action"
        )
        yield Measurement(f"{label}: action seen, 95th percentile", delay, "ms", at_most=WITHIN_MS, note=note)
        yield Measurement(f"{label}: errors and missed events", result.errors, "", at_most=0)
        memory = sum(process.memory_info().rss for process in processes) / 10**6
        yield Measurement(
            f"{label}: memory", memory, "MB", at_most=400, note="resident, without PostgreSQL's own"
        )
        yield await _giving_way(label, evening, rate, result)


def _holds(result: Result) -> bool:
    return not result.errors and percentile(result.delays_ms, 0.95) <= WITHIN_MS


async def _giving_way(label: str, evening: Evening, rate: float, first: Result) -> Measurement:
    results, upwards = {rate: first}, _holds(first)
    for step in [s for s in STEPS if s > rate] if upwards else [s for s in reversed(STEPS) if s < rate]:
        results[step] = await evening.play(step, STEP_SECONDS)
        if _holds(results[step]) != upwards:
            break
    tried = (f"{step:g}/s: {percentile(one.delays_ms, 0.95):.0f} ms" for step, one in sorted(results.items()))
    held = max((step for step, one in results.items() if _holds(one)), default=0)
    return Measurement(
        f"{label}: highest rate within {WITHIN_MS} ms", held, "actions/s", note=", ".join(tried)
    )
