"""The tables of a club, each with a GM and four players, and the requests that they send."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple
from urllib.parse import quote, urlencode

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from resleeve.rules.games import RULESETS
from tests.server.running import Client, ok

PLAYERS = FOES = 4
MOST_HITS = 2
"""How often one of these foes can attack in its turn."""
ROLLS = {
    "phasesix": ({"do": "check", "attribute": "endurance"}, {"do": "check", "attribute": "perception"}),
    "eclipse": ({"do": "roll", "attribute": "per"}, {"do": "roll", "skill": "Stealth"}),
}
PAYMENT = {"do": "give_money", "amount": -1}
HARM_AND_CURE = {
    "phasesix": ({"do": "change_health", "wounds": 1}, {"do": "change_health", "healing": 1}),
    "eclipse": ({"do": "shake", "stress": 1}, {"do": "relax", "minutes": 10}),
}
FOE = {"phasesix": "alley-bruiser", "eclipse": "dock-tough"}
HEALTH = {"phasesix": "max_health", "eclipse": "hp"}
WAITING = {"phasesix": "attacks", "eclipse": "blows"}
BARE_HANDS = {"phasesix": "unarmed", "eclipse": "punch"}


@dataclass(eq=False)
class Device:
    token: str
    character: str | None
    harmed: bool = False


class Request(NamedTuple):
    device: Device
    path: str
    body: str
    headers: dict[str, str]
    optional: bool = False
    """It answers an attack, and is refused if none waits."""


@dataclass(eq=False)
class Table:
    id: str
    ruleset: str
    devices: list[Device]
    """The GM's comes first."""
    order: list[str] = field(default_factory=list)
    """The combatants, while it has a fight."""


def seat_tables(owner: Client, number: int) -> list[Table]:
    """Half play each game, with the ready characters."""
    tables = []
    for index in range(number):
        ruleset = RULESETS[index % 2]
        ready = [to_document(one) for one in ready_characters(ruleset).values()]
        id = owner.campaign(ruleset)
        devices = [Device(_invite(owner, id, "gm"), None)]
        for player in range(PLAYERS):
            token = _invite(owner, id, "player")
            purse = "money" if ruleset == "phasesix" else "credits"
            data = {**ready[player % len(ready)], "name": f"Hero {index}.{player}", purse: 50_000}
            headers = {"Authorization": f"Bearer {token}"}
            made = owner.post(f"/api/v1/campaigns/{id}/characters", json=data, headers=headers)
            devices.append(Device(token, ok(made)["id"]))
        tables.append(Table(id, ruleset, devices))
    return tables


def _invite(owner: Client, campaign: str, role: str) -> str:
    return str(ok(owner.api("POST", f"/campaigns/{campaign}/invites", {"role": role}))["token"])


def start_fight(owner: Client, table: Table) -> None:
    """Starts anew, against four like foes. Everyone has so much health that the order stays as it is."""
    url, foes = f"/campaigns/{table.id}", {"foe": FOE[table.ruleset], "count": FOES, "hidden": False}
    ok(owner.api("DELETE", f"{url}/encounter"))
    players = [one.character for one in table.devices[1:]]
    ids = table.order or players + ok(owner.api("POST", f"{url}/foes", foes))["ids"]
    health = {"do": "override", "key": HEALTH[table.ruleset], "value": 5000}
    for action in (health, {"do": "set", "path": WAITING[table.ruleset], "value": []}):
        ok(owner.api("POST", f"{url}/actions", {"characters": ids, "action": action}))
    table.order = [
        one["id"] for one in ok(owner.api("POST", f"{url}/encounter", {"characters": ids}))["order"]
    ]


def next_action(choices: random.Random, table: Table, device: Device) -> dict:
    """Half are rolls. A quarter are payments, and a quarter harm or cure, which changes the most."""
    action = choices.choice((*ROLLS[table.ruleset], PAYMENT, None))
    if action is None:
        action, device.harmed = HARM_AND_CURE[table.ruleset][device.harmed], not device.harmed
    return action


def peaceful_requests(table: Table, choices: random.Random, *, pages: bool) -> Iterator[Request]:
    while True:
        device = choices.choice(table.devices[1:])
        action = next_action(choices, table, device)
        yield Request(device, *action_request(device.character, action, pages=pages))


def fight_requests(table: Table, *, pages: bool) -> Iterator[Request]:
    """A player takes what hits have landed, attacks and ends the turn. The foes attack together."""
    gm, players = table.devices[0], {device.character: device for device in table.devices[1:]}
    foes = [id for id in table.order if id not in players]
    taking = {
        "do": "defend",
        **({"defence": "none"} if table.ruleset == "eclipse" else {"reaction": "none"}),
    }
    for round in count(1):
        for place, id in enumerate(table.order):
            turn = {"from": id, "round": round}
            if device := players.get(id):
                attack = {"do": "attack", "weapon": BARE_HANDS[table.ruleset], "target": foes[place % FOES]}
                for _ in range(MOST_HITS):
                    yield Request(device, *action_request(id, taking, pages=pages), optional=True)
                yield Request(device, *action_request(id, attack, pages=pages))
                yield Request(device, *_command(table, "next", turn, {}, pages=pages))
            elif id == foes[0]:
                targets = dict(zip(foes, players, strict=True))
                yield Request(gm, *_command(table, "attack", turn, targets, pages=pages))


def _command(
    table: Table, name: str, turn: dict, targets: dict, *, pages: bool
) -> tuple[str, str, dict[str, str]]:
    url = f"/campaigns/{table.id}"
    if not pages:
        return _json(f"{url}/encounter/{name}", turn | ({"targets": targets} if targets else {}))
    query = urlencode(turn | {f"target-{id}": target for id, target in targets.items()})
    return _form(f"{url}/fight/{name}?{query}", {}, f"{url}/fight")


def action_request(character: str | None, action: dict, *, pages: bool) -> tuple[str, str, dict[str, str]]:
    """The path, body and headers with which a page's form or a program sends an action."""
    url = f"/characters/{character}"
    if not pages:
        return _json(f"{url}/actions", action)
    numbers = {name: value for name, value in action.items() if isinstance(value, int)}
    return _form(f"{url}/do?a={quote(json.dumps(action))}", {"revision": "", **numbers}, url)


def _json(path: str, body: dict) -> tuple[str, str, dict[str, str]]:
    return f"/api/v1{path}", json.dumps(body), {"Content-Type": "application/json", "Idempotency-Key": _key()}


def _form(path: str, fields: dict, page: str) -> tuple[str, str, dict[str, str]]:
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "HX-Request": "true",
        "HX-Current-URL": page,
    }
    return path, urlencode({"key": _key(), **fields}), headers


def _key() -> str:
    return random.randbytes(12).hex()


def send(client: Client, character: str | None, action: dict, *, pages: bool) -> None:
    path, body, headers = action_request(character, action, pages=pages)
    client.post(path, content=body, headers=headers).raise_for_status()
