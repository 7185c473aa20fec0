"""How soon input past each limit is refused, and in how much memory, by the command and by the server."""

import io
import json
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from benchmarks.common import COMMAND, Measurement
from resleeve.core import limits
from resleeve.server.limits import FAILED_SIGN_INS
from tests.server.running import ADA, Server

WITHIN_MB, REPEAT = 1024, 3
HEAD = "ruleset: phasesix\nname: Ada\n"
# A child's peak memory starts from its parent's, so a small process stands between.
_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True)
print(done.returncode, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Case(NamedTuple):
    name: str
    file: str
    content: bytes
    command: tuple[str, ...] = ("sheet",)
    route: str = "/campaigns/{campaign}/characters"
    body: bytes | None = None
    """For the server, where it is not the file."""


def _json(data: object) -> bytes:
    return json.dumps(data).encode()


def _bomb() -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(limits.ARCHIVE_BYTES // 2**24 + 1):
            archive.writestr(f"journal/{number}.json", bytes(2**24))
    return content.getvalue()


def _cases() -> Iterator[Case]:
    yield Case("a file's size", "a.json", _json({**ADA, "notes": "x" * (limits.FILE_BYTES + 2**17)}))
    yield Case("a YAML file's size", "a.yaml", (HEAD + "# remark\n" * (limits.YAML_BYTES // 9)).encode())
    yield Case("nesting", "a.yaml", f"{HEAD}notes: {'[' * 100_000}{']' * 100_000}".encode())
    aliases = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    yield Case("YAML aliases", "a.yaml", f"{HEAD}a0: &a0 [x]\n{''.join(aliases)}".encode())
    yield Case("an archive's expansion", "a.zip", _bomb(), ("library", "show"), "/imports")
    play, roll = ("play", "ada.json"), {"do": "cast", "pool": limits.POOL + 1}
    yield Case("a pool", "s.json", _json([roll]), play, "/characters/{character}/actions", _json(roll))
    steps = [{"do": "check", "attribute": "logic"}] * (limits.SCRIPT_STEPS + 1)
    odds = "/characters/{character}/odds"
    yield Case("a script's length", "s.json", _json(steps), play, odds, _json({"script": steps}))
    too_long = "x" * (limits.PROSE + 1)
    yield Case("a text", "a.json", _json({**ADA, "notes": too_long}))
    traits = [{"name": f"Trait {number}", "rules": "x" * 100} for number in range(200)]
    morphs = [{"name": f"Morph {number}", "traits": traits} for number in range(500)]
    large = {"ruleset": "eclipse", "name": "Kit", "morphs": morphs}
    late = {**large, "morphs": [*morphs[:-1], {"name": "Last", "rules": too_long}]}
    eclipse = "/campaigns/{eclipse}/characters"
    yield Case("a text, at the end of 14 MB of JSON", "a.json", _json(late), route=eclipse)
    rows = "".join(f"  - {{name: Trait {number}, rules: {'x' * 20}}}\n" for number in range(200))
    listed = "".join(f"- name: Morph {number}\n  traits:\n{rows}" for number in range(160))
    text = f"ruleset: eclipse\nname: Kit\nmorphs:\n{listed}notes: {too_long}\n"
    yield Case("a text, at the end of 1.7 MB of YAML", "a.yaml", text.encode(), route=eclipse)


def _by_command(case: Case, folder: Path) -> tuple[float, float]:
    (folder / case.file).write_bytes(case.content)
    command = [sys.executable, "-c", _WATCH, COMMAND, *case.command, case.file]
    status, seconds, kilobytes = subprocess.check_output(command, cwd=folder).split()
    assert int(status) in (1, 2), f"{case.name} was not refused"
    return float(seconds), int(kilobytes) / 1024


def _seconds(send: Callable[[], httpx.Response], refusals: tuple[int, ...]) -> float:
    times = []
    for _ in range(REPEAT):
        start = time.perf_counter()
        response = send()
        times.append(time.perf_counter() - start)
        assert response.status_code in refusals, response.text
    return statistics.median(times)


def _peak_mb(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def run() -> Iterator[Measurement]:
    with TemporaryDirectory() as scratch, Server(Path(scratch, "data")) as server:
        folder, owner, most = Path(scratch), server.owner, 0.0
        (folder / "ada.json").write_bytes(_json(ADA))
        ids = {"campaign": (campaign := owner.campaign()), "eclipse": owner.campaign("eclipse")}
        ids["character"] = owner.character(campaign)
        for case in _cases():
            times, sizes = zip(*(_by_command(case, folder) for _ in range(REPEAT)), strict=True)
            most = max(most, *sizes)
            yield Measurement(f"command: {case.name}", statistics.median(times), "s")
            request = owner.build_request(
                "POST",
                "/api/v1" + case.route.format(**ids),
                content=case.body or case.content,
                headers={"Content-Type": f"application/{case.file.partition('.')[2]}"},
            )
            taken = _seconds(lambda request=request: owner.send(request), (409, 413, 422))
            yield Measurement(f"server: {case.name}", taken, "s")
        guesser = server.client("a-wrong-token")
        for _ in range(FAILED_SIGN_INS):
            guesser.get("/api/v1/campaigns")
        taken = _seconds(lambda: guesser.get("/api/v1/campaigns"), (429,))
        yield Measurement("server: failed sign-ins", taken, "s")
        yield Measurement("command: peak memory of any of these", most, "MB", WITHIN_MB)
        yield Measurement("server: peak memory over all of these", _peak_mb(server), "MB", WITHIN_MB)
