"""The forecast of a fight, four against four, asked for as its page does."""

import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.common import Measurement, cpu_seconds, processes_of
from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from tests.server.pages.visitor import Visitor, fields
from tests.server.running import Server

FOES = {"phasesix": "parts-collector", "eclipse": "habitat-guard"}
"""Armed, and about a match for the ready characters."""


def run() -> Iterator[Measurement]:
    for ruleset, foe in FOES.items():
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
            campaign = server.owner.campaign(ruleset)
            ready = cycle(map(to_document, ready_characters(ruleset).values()))
            ids = [server.owner.character(campaign, next(ready), name=name) for name in "ABCDEFGH"]
            url = f"/campaigns/{campaign}/forecast"
            Visitor(server.owner).open(url)
            for sides, form in (
                ("4 catalogue foes, new worker", {"foe": foe, "count": "4"}),
                ("their doubles", {"foes": ids[4:]}),
            ):
                yield from _timed(f"{ruleset}, against {sides}", server, url, {"party": ids[:4], **form})


def _timed(what: str, server: Server, url: str, form: dict[str, Any]) -> Iterator[Measurement]:
    def now() -> tuple[float, float]:
        return time.perf_counter(), cpu_seconds(processes_of(server.process.pid))

    gm, marks = Visitor(server.owner), [now()]
    while True:
        reply = gm.send("POST", f"{url}/answer", form)
        assert reply.html.select("[data-figure]"), reply.text
        marks.append(now())
        if not reply.html.select("progress"):
            break
        form = form | fields(reply.html)
    for name, (wall, cpu), target in (("first", marks[1], 2), ("400", marks[-1], 15)):
        note = f"{cpu - marks[0][1]:.1f} s of CPU in server and worker"
        yield Measurement(f"{what}: {name}", wall - marks[0][0], "s", at_most=target, note=note)
