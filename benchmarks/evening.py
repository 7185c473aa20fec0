"""An evening of play against a running server: many tables, each with a GM and four players connected.

The devices are bare sockets in one event loop, so that they take little of the machine from the server.
"""

import asyncio
import json
import random
import re
import time
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from resleeve.rules.games import RULESETS
from tests.server.running import Client, ok

PLAYERS = 4
ROLLS = {
    "phasesix": ({"do": "check", "attribute": "endurance"}, {"do": "check", "attribute": "perception"}),
    "eclipse": ({"do": "roll", "attribute": "per"}, {"do": "roll", "skill": "Stealth"}),
}
PAYMENT = {"do": "give_money", "amount": -1}
HARM_AND_CURE = {
    "phasesix": ({"do": "change_health", "wounds": 1}, {"do": "change_health", "healing": 1}),
    "eclipse": ({"do": "shake", "stress": 1}, {"do": "relax", "minutes": 10}),
}
_EVENT_ID = re.compile(rb"(?:^|\n)id: (\d+)\n")


@dataclass
class Device:
    token: str
    character: str | None
    harmed: bool = False
    arrivals: list[tuple[int, float]] = field(default_factory=list)
    line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None


@dataclass
class Table:
    id: str
    ruleset: str
    devices: list[Device]
    seq: int = 0


def seat_tables(owner: Client, count: int) -> list[Table]:
    """Half play each game, with the ready characters."""
    tables = []
    for number in range(count):
        ruleset = RULESETS[number % 2]
        ready = [to_document(one) for one in ready_characters(ruleset).values()]
        id = owner.campaign(ruleset)
        devices = [Device(_invite(owner, id, "gm"), None)]
        for player in range(PLAYERS):
            token = _invite(owner, id, "player")
            purse = "money" if ruleset == "phasesix" else "credits"
            data = {**ready[player % len(ready)], "name": f"Hero {number}.{player}", purse: 50_000}
            headers = {"Authorization": f"Bearer {token}"}
            made = owner.post(f"/api/v1/campaigns/{id}/characters", json=data, headers=headers)
            devices.append(Device(token, ok(made)["id"]))
        tables.append(Table(id, ruleset, devices))
    return tables


def _invite(owner: Client, campaign: str, role: str) -> str:
    return str(ok(owner.api("POST", f"/campaigns/{campaign}/invites", {"role": role}))["token"])


def next_action(choices: random.Random, table: Table, device: Device) -> dict:
    """Half are rolls. A quarter are payments, and a quarter harm or cure, which changes the most."""
    action = choices.choice((*ROLLS[table.ruleset], PAYMENT, None))
    if action is None:
        action, device.harmed = HARM_AND_CURE[table.ruleset][device.harmed], not device.harmed
    return action


def action_request(character: str | None, action: dict, *, pages: bool) -> tuple[str, str, dict[str, str]]:
    """The path, body and headers with which a page's form or a program sends an action."""
    url, key = f"/characters/{character}", random.randbytes(12).hex()
    if not pages:
        headers = {"Content-Type": "application/json", "Idempotency-Key": key}
        return f"/api/v1{url}/actions", json.dumps(action), headers
    numbers = {name: value for name, value in action.items() if isinstance(value, int)}
    return (
        f"{url}/do?a={quote(json.dumps(action))}",
        urlencode({"key": key, "revision": "", **numbers}),
        {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true", "HX-Current-URL": url},
    )


def send(client: Client, character: str | None, action: dict, *, pages: bool) -> None:
    path, body, headers = action_request(character, action, pages=pages)
    client.post(path, content=body, headers=headers).raise_for_status()


@dataclass
class Result:
    delays_ms: list[float]
    """From when an action was due to its arrival, for each other device at its table."""
    errors: int


class Evening:
    def __init__(self, port: int, tables: list[Table], *, pages: bool) -> None:
        self._port, self._tables, self._pages = port, tables, pages
        self._random = random.Random(1)
        self._listeners: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> "Evening":
        for table in self._tables:
            _, body = await self._request(table.devices[0], "GET", f"/api/v1/campaigns/{table.id}")
            table.seq = json.loads(body)["seq"]
            await asyncio.gather(*(self._connect(table, device) for device in table.devices))
        return self

    async def __aexit__(self, *error: object) -> None:
        for listener in self._listeners:
            listener.cancel()
        for device in (device for table in self._tables for device in table.devices):
            if device.line:
                device.line[1].close()
            device.line = None

    async def _connect(self, table: Table, device: Device) -> None:
        """Fetches what the device shows, and then listens for changes to it."""
        shown = f"/characters/{device.character}" if device.character else f"/campaigns/{table.id}"
        status, _ = await self._request(device, "GET", shown if self._pages else f"/api/v1{shown}")
        assert status == 200
        view = f"sheet.{device.character}" if device.character else "table"
        page = f"/campaigns/{table.id}/live?view={view}&language=en&since={table.seq}"
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(_head(device, "GET", page if self._pages else f"/api/v1/campaigns/{table.id}/events"))
        await reader.readuntil(b": connected\n\n")

        async def listen() -> None:
            try:
                tail = b""
                while chunk := await reader.read(2**20):
                    now = time.perf_counter()
                    device.arrivals += [(int(id), now) for id in _EVENT_ID.findall(tail + chunk)]
                    tail = chunk[-24:]
            finally:
                writer.close()

        self._listeners.append(asyncio.create_task(listen()))

    async def _request(
        self, device: Device, method: str, path: str, body: str = "", *more: str
    ) -> tuple[int, bytes]:
        if device.line is None or device.line[0].at_eof():
            device.line = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = device.line
        writer.write(_head(device, method, path, f"Content-Length: {len(body)}", *more) + body.encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        return int(head[9:12]), await reader.readexactly(int(length[1]) if length else 0)

    async def _act(self, table: Table, device: Device) -> bool:
        action = next_action(self._random, table, device)
        path, body, headers = action_request(device.character, action, pages=self._pages)
        sent = (path, body, *(f"{name}: {value}" for name, value in headers.items()))
        return (await self._request(device, "POST", *sent, "Accept-Encoding: gzip"))[0] == 200

    async def play(self, per_second: float, seconds: float) -> Result:
        """Each table acts at a steady pace from a random start, so that actions bunch as they would."""
        interval, start = len(self._tables) / per_second, time.perf_counter()
        expected: list[tuple[Device, int, float]] = []
        errors = 0

        async def keep_acting(table: Table, due: float) -> None:
            nonlocal errors
            while due < start + seconds:
                await asyncio.sleep(due - time.perf_counter())
                actor = self._random.choice(table.devices[1:])
                if await self._act(table, actor):
                    table.seq += 1
                    expected.extend((other, table.seq, due) for other in table.devices if other is not actor)
                else:
                    errors += 1
                due += interval

        await asyncio.gather(
            *(keep_acting(one, start + self._random.random() * interval) for one in self._tables)
        )
        for _ in range(100):
            if all(_arrival(device, seq) for device, seq, _ in expected):
                break
            await asyncio.sleep(0.1)
        delays = [
            (arrived - due) * 1000 for device, seq, due in expected if (arrived := _arrival(device, seq))
        ]
        return Result(delays, errors + len(expected) - len(delays))


def _arrival(device: Device, seq: int) -> float | None:
    return next((moment for id, moment in device.arrivals if id >= seq), None)


def _head(device: Device, method: str, path: str, *more: str) -> bytes:
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Authorization: Bearer {device.token}", *more]
    return "\r\n".join([*lines, "", ""]).encode()
