"""Looting the fallen, and splitting money."""

from collections.abc import Iterable

from django.http import HttpRequest
from typing_extensions import TypedDict

from resleeve.rules.hauls import Haul
from resleeve.server.api.parameters import CampaignArg, Json, Key
from resleeve.server.api.play import Log
from resleeve.server.api.routing import Routes
from resleeve.server.api.shapes import entry_data
from resleeve.server.services import hauls
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.records import Entry
from resleeve.server.web.requests import language_of
from resleeve.text import plain

router = Routes()


class ThingData(TypedDict):
    id: str
    name: str
    quantity: float
    contained: bool


class BodyData(TypedDict):
    id: str
    name: str
    open: bool
    money: float
    things: list[ThingData]


class Bodies(TypedDict):
    bodies: list[BodyData]


def _log(request: HttpRequest, access: CampaignAccess, entries: Iterable[Entry]) -> Log:
    return {"entries": [entry_data(access, entry, language_of(request)) for entry in entries]}


@router.get("/campaigns/{id}/loot")
def list_loot(request: HttpRequest, access: CampaignArg) -> Bodies:
    """What can be taken from the dead and the helpless. Players see those that the GM has opened."""
    found = [
        {
            "id": body.character.id,
            "name": body.character.label,
            "open": body.opened,
            "money": body.money,
            "things": [
                {"id": one.id, "name": one.label, "quantity": one.quantity, "contained": one.contained}
                for one in body.things
            ],
        }
        for body in hauls.bodies(access)
    ]
    return {"bodies": plain(found, language_of(request))}


@router.post("/campaigns/{id}/loot")
def loot(request: HttpRequest, access: CampaignArg, body: Json[hauls.Looting], key: Key) -> Log:
    """Hand out what the fallen have, or open them to the players, in one step."""
    return _log(request, access, hauls.loot(access, body, key=key))


@router.post("/campaigns/{id}/split")
def split(request: HttpRequest, access: CampaignArg, body: Json[Haul], key: Key) -> Log:
    """Share out money from the GM or from the fallen, in one step."""
    return _log(request, access, hauls.split(access, body, key=key))
