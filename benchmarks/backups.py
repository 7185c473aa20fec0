"""An ego with 150 described skills: what 150 backups add to an action, and to the database."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import Measurement, compared, costs_in_turn
from benchmarks.tables import HARM_AND_CURE, PAYMENT, ROLLS, send
from tests.formats.egos import described_ego
from tests.server.running import Server, ok

BACKUPS, REPEAT = 150, 100
ACTIONS = (*ROLLS["eclipse"], PAYMENT, *HARM_AND_CURE["eclipse"])


def run() -> Iterator[Measurement]:
    with TemporaryDirectory() as scratch:
        servers = Server(Path(scratch, "many")), Server(Path(scratch, "none"))
        with servers[0] as many, servers[1]:
            ego = described_ego()
            ego["ego"]["unspent_points"] = 1000
            ids = [one.owner.character(one.owner.campaign("eclipse"), ego) for one in servers]
            for number in range(BACKUPS):
                ok(many.owner.act(ids[0], "backup", label=f"day {number}"))
                for server, id in zip(servers, ids, strict=True):
                    ok(server.owner.act(id, "set", path=f"ego.skills.{number}.points", value=2))
            size = sum(file.stat().st_size for file in many.data.glob("resleeve.sqlite3*")) / 10**6
            note = "with its write-ahead log; each backup made by an action, and a skill raised after each"
            yield Measurement(f"the database with {BACKUPS} backups", size, "MB", at_most=3, note=note)
            for name, pages in (("an API action", False), ("an action with its page", True)):
                works = [
                    (server.process.pid, partial(_play, server, id, pages))
                    for server, id in zip(servers, ids, strict=True)
                ]
                yield compared(f"{name}, {BACKUPS} backups / none", *costs_in_turn(works, REPEAT), 1.3)
            works = [
                (one.process.pid, partial(_back_up, one, id)) for one, id in zip(servers, ids, strict=True)
            ]
            yield compared(
                f"a backup and its undo, {BACKUPS} backups / none", *costs_in_turn(works, 20), None
            )


def _play(server: Server, id: str, pages: bool, number: int) -> None:
    send(server.owner, id, ACTIONS[number % len(ACTIONS)], pages=pages)


def _back_up(server: Server, id: str, number: int) -> None:
    ok(server.owner.act(id, "backup", label=f"more {number}"))
    ok(server.owner.api("POST", f"/characters/{id}/undo"))
