"""What an action costs, against the first release. That is taken from the git history of this checkout."""

import subprocess
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from benchmarks.common import Measurement, compared, costs_in_turn
from benchmarks.tables import next_action, seat_tables, send
from tests.server.running import Server

RELEASE, REPEAT = "ae7f1e5", 200
WAYS = {
    "an action with its page": (True, False, 1.5),
    "an API action, then the whole page": (False, True, 1.5),
    "an API action alone": (False, False, None),
}
"""Whether a page's form sends it, whether the page is loaded afresh after it, and the target."""


def run() -> Iterator[Measurement]:
    with TemporaryDirectory() as scratch:
        command = ["git", "archive", "--format=zip", RELEASE, "src"]
        archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
        ZipFile(BytesIO(archive)).extractall(scratch)
        released = Server(Path(scratch, "old"), environment={"PYTHONPATH": str(Path(scratch, "src"))})
        with Server(Path(scratch, "new")) as today, released:
            for name, (pages, reload, target) in WAYS.items():
                works = [(one.process.pid, playing(one, pages, reload)) for one in (today, released)]
                yield compared(f"{name}, against {RELEASE}", *costs_in_turn(works, REPEAT), target)


def playing(server: Server, pages: bool, reload: bool) -> Callable[[int], None]:
    """A function that plays the next action of a club's evening, in each game in turn."""
    tables, choices = seat_tables(server.owner, 2), Random(1)
    players = [(table, one, server.client(one.token)) for table in tables for one in table.devices[1:]]

    def play(number: int) -> None:
        table, device, client = players[number % len(players)]
        send(client, device.character, next_action(choices, table, device), pages=pages)
        if reload:
            client.get(f"/characters/{device.character}").raise_for_status()

    return play
