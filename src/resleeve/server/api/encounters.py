"""A campaign's encounter: its order, and the commands that run it."""

from typing import NotRequired

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core import limits
from resleeve.core.model import Count, Map, Model, Name
from resleeve.rules.fights import Order
from resleeve.server.api.parameters import CampaignArg, CampaignAsGM, Json, Key
from resleeve.server.api.routing import Routes
from resleeve.server.services import encounters
from resleeve.server.services.encounters import EncounterView

router = Routes()


class CombatantData(TypedDict):
    id: str
    name: str
    down: bool
    dead: bool


class EncounterData(TypedDict):
    round: int
    current: str | None
    order: list[CombatantData]
    next: NotRequired[str | None]
    automatic: NotRequired[bool]


class Joining(Model):
    characters: tuple[Name, ...] = Field(min_length=1, max_length=limits.COMBATANTS)
    automatic: bool | None = Field(None, description="Whether foes roll by themselves. By default as before.")


class Automation(Model):
    automatic: bool = Field(description="Foes defend and make their health checks by themselves.")


class SeenTurn(Model):
    current: Name | None = Field(alias="from", description="Whose turn the sender saw.")
    round: Count


class Delaying(SeenTurn):
    after: Name | None = Field(None, description="Whom to wait for. By default the next in the order.")


class Attacking(SeenTurn):
    targets: Map[Name, Name] = Field(max_length=limits.COMBATANTS, description="By the attacker's id.")
    weapon: Name | None = Field(None, description="By default each one's best.")


class Leaving(Model):
    character: Name


def _data(view: EncounterView) -> EncounterData:
    data: EncounterData = {
        "round": view.round,
        "current": view.current.id if view.current else None,
        "order": [
            {"id": one.id, "name": one.character.label, "down": one.down, "dead": one.status == "dead"}
            for one in view.order
        ],
    }
    if view.order:
        data |= {"next": view.next.id if view.next else None, "automatic": view.automatic}
    return data


@router.get("/campaigns/{id}/encounter")
def read_encounter(request: HttpRequest, access: CampaignArg) -> EncounterData:
    """The round, the order and whose turn it is, without those who are hidden from you."""
    return _data(encounters.view(access))


@router.post("/campaigns/{id}/encounter")
def start_encounter(
    request: HttpRequest, access: CampaignAsGM, body: Json[Joining], key: Key
) -> EncounterData:
    """Start a fight and begin its first turn, or add latecomers. The dead stay out. For GMs."""
    return _data(encounters.start(access, body.characters, automatic=body.automatic, key=key))


@router.patch("/campaigns/{id}/encounter")
def change_encounter(
    request: HttpRequest, access: CampaignAsGM, body: Json[Automation], key: Key
) -> EncounterData:
    """Let foes roll by themselves, or not, in this fight and later ones. For GMs."""
    return _data(encounters.set_automatic(access, body.automatic, key=key))


@router.delete("/campaigns/{id}/encounter")
def end_encounter(request: HttpRequest, access: CampaignAsGM, key: Key) -> EncounterData:
    """End the fight for everyone. For GMs."""
    return _data(encounters.end(access, key=key))


@router.post("/campaigns/{id}/encounter/next")
def next_turn(request: HttpRequest, access: CampaignArg, body: Json[SeenTurn], key: Key) -> EncounterData:
    """End a turn and begin the next. It is refused if that turn is over. For GMs, and that turn's player."""
    return _data(encounters.next_turn(access, body.current, body.round, key=key))


@router.post("/campaigns/{id}/encounter/delay")
def delay_turn(request: HttpRequest, access: CampaignArg, body: Json[Delaying], key: Key) -> EncounterData:
    """Put a turn off until a later combatant has acted. For GMs, and that turn's player."""
    return _data(encounters.delay(access, body.current, body.round, body.after, key=key))


@router.post("/campaigns/{id}/encounter/attack")
def attack_together(
    request: HttpRequest, access: CampaignAsGM, body: Json[Attacking], key: Key
) -> EncounterData:
    """Play out a turn, and those of the like foes who come straight after, against these targets. For GMs."""
    orders = {id: Order(target, body.weapon) for id, target in body.targets.items()}
    return _data(encounters.act_together(access, body.current, body.round, orders, key=key))


@router.post("/campaigns/{id}/encounter/leave")
def leave_encounter(
    request: HttpRequest, access: CampaignArg, body: Json[Leaving], key: Key
) -> EncounterData:
    """Take one character out of the fight. For GMs, and that character's player."""
    return _data(encounters.leave(access, body.character, key=key))
