"""The server on loopback: its start and a long journal, on SQLite and PostgreSQL."""

import sqlite3
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from benchmarks.common import Measurement
from benchmarks.tables import seat_tables
from tests.server.postgres import Postgres, programs
from tests.server.running import Server, ok

SHORT, LONG = 100, 100_000

Options = Callable[[], tuple[str, ...]]
"""The options that start a server on a new, empty database."""

# Copies of the newest entry, each with its earlier state and its reply, as if it had been played again.
_LENGTHEN = """
    WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < {count})
    INSERT INTO entry (seq, "key", campaign_id, "at", kind, "do", secret, rolled, undone, story, reply)
    SELECT seq + n, substr("key", 9) || n, campaign_id, "at", kind, "do", secret, rolled, undone, story, reply
    FROM more, entry WHERE id = (SELECT max(id) FROM entry) ORDER BY n;
    INSERT INTO touch (entry_id, character_id, revision, stands, made, "before")
    SELECT entry.id, character_id, revision, stands, made, "before" FROM entry, touch
    WHERE touch.id = (SELECT max(id) FROM touch) AND entry.id > touch.entry_id ORDER BY entry.id;
    UPDATE campaign SET seq = seq + {count}
"""


def run() -> Iterator[Measurement]:
    with TemporaryDirectory() as scratch:
        yield from _measure("SQLite", Path(scratch, "sqlite"), lambda: ())
        if programs():
            with Postgres() as postgres:

                def fresh() -> tuple[str, ...]:
                    return "--database", postgres.new_database()

                yield from _measure("PostgreSQL", Path(scratch, "postgres"), fresh)


def _measure(name: str, folder: Path, fresh: Options) -> Iterator[Measurement]:
    yield from _start(name, folder / "start", fresh)
    yield from _journal(name, folder, fresh)


def _start(name: str, data: Path, fresh: Options) -> Iterator[Measurement]:
    server, seconds = Server(data, *fresh()), []
    for _ in range(4):
        start = time.perf_counter()
        with server:
            seconds.append(time.perf_counter() - start)
    note = "from the command to the answer of /healthz"
    yield Measurement(f"{name}: ready, first start", seconds[0], "s", note=note)
    yield Measurement(f"{name}: ready, later starts", statistics.median(seconds[1:]), "s", note=note)


def _journal(name: str, folder: Path, fresh: Options) -> Iterator[Measurement]:
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder / str(size), *fresh())) for size in (SHORT, LONG)]
        heroes = [_with_journal(server, size) for server, size in zip(servers, (SHORT, LONG), strict=True)]
        requests = {
            "an action": lambda owner, hero, n: owner.act(hero, "give_money", key=f"timed-{n}", amount=1),
            "a sheet from the API": lambda owner, hero, n: owner.get(f"/api/v1/characters/{hero}"),
            "a sheet page with its log": lambda owner, hero, n: owner.get(f"/characters/{hero}"),
        }
        for what, request in reversed(requests.items()):
            times: list[list[float]] = [[], []]
            for number in range(80):
                for server, hero, taken in zip(servers, heroes, times, strict=True):
                    start = time.perf_counter()
                    request(server.owner, hero, number).raise_for_status()
                    taken.append((time.perf_counter() - start) * 1000)
            short, long = map(statistics.median, times)
            note = f"{long:.1f} ms against {short:.1f} ms; medians of 80, two servers asked in turn"
            yield Measurement(f"{name}: {what}, {LONG:,} entries / {SHORT}", long / short, "×", note=note)


def _with_journal(server: Server, size: int) -> str:
    [table] = seat_tables(server.owner, 1)
    hero = table.devices[1].character or ""
    ok(server.owner.act(hero, "give_money", key="first", amount=1))
    script = _LENGTHEN.format(count=size - server.owner.log(table.id)[0]["seq"])
    if server.options:
        with psycopg.connect(server.options[1], autocommit=True) as postgres:
            postgres.execute(script)
            postgres.execute("ANALYZE")  # as autovacuum would have, over the years
    else:
        with closing(sqlite3.connect(server.data / "resleeve.sqlite3", timeout=30)) as sqlite:
            sqlite.executescript(script)
    assert server.owner.log(table.id, character=hero)[0]["seq"] == size
    return hero
