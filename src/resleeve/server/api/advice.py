"""Odds, forecasts and plans. They are POSTs for the sake of their bodies, and change nothing."""

from typing import Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from resleeve.advice.game_advice import DEFAULT_THERAPIST, morph_search_models
from resleeve.advice.loadout.plan_request import Wish
from resleeve.core import limits
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message
from resleeve.core.model import Count, Foreign, Map, Model
from resleeve.core.validation import validate
from resleeve.server.api.routing import Call, route
from resleeve.server.services import advice
from resleeve.server.services.access import CampaignAccess, Sight

Chances = dict[str, dict[str, float]]


class StepOdds(TypedDict):
    do: str
    success: NotRequired[float]
    after: Chances


class Odds(TypedDict):
    steps: list[StepOdds]
    final: Chances


class Forecast(Odds):
    name: str
    recovery: dict[str, Any]


class Plan(TypedDict):
    score: float
    price: float
    budget: float
    implants: list[dict[str, Any]]
    strain: int
    strain_tier: int
    energy: dict[str, int]
    values: dict[str, Any]
    binding: NotRequired[list[dict[str, Any]]]
    tiers: NotRequired[dict[str, Any]]
    prices: NotRequired[list[dict[str, Any]]]
    complete: NotRequired[bool]


class Morphs(TypedDict):
    morphs: list[dict[str, Any]]
    today: dict[str, float | None]
    budget: float
    currency: str
    too_dear: int


class Script(Model):
    script: tuple[Map[str, Foreign], ...] = Field(max_length=limits.SCRIPT_STEPS, description="Without dice.")

    def actions(self, access: CampaignAccess) -> advice.Script:
        try:
            return advice.script(access, self.to_data()["script"])
        except InputError as error:
            raise error.inside("script") from None


class Adventure(Script):
    therapist: Count = Field(DEFAULT_THERAPIST, description="The skill of a therapist afterwards.")


class Comparing(Model):
    compare: bool = Field(False, description="Add the best of each tier and price, and the limits that bind.")


@route("POST", "/characters/{id}/odds", body=Script)
def get_odds(call: Call) -> Odds:
    """The exact odds of a list of actions."""
    access, record = call.character(Sight.SHEET)
    found: Odds = call.plain(
        advice.odds(access, record, validate(Script, call.body).actions(access)).report()
    )
    return found


@route("POST", "/characters/{id}/forecast", body=Adventure)
def get_forecast(call: Call) -> Forecast:
    """An ego's sanity after each step of an adventure, and the quiet days that recovery takes."""
    access, record = call.character(Sight.SHEET)
    asked = validate(Adventure, call.body)
    (answer,) = advice.forecast(access, [record], asked.actions(access), asked.therapist)
    if isinstance(answer, Message):
        raise Refused(answer)
    found: Forecast = call.plain(answer.report())
    return found


@route("POST", "/characters/{id}/plan", body=Wish, query=Comparing)
def get_plan(call: Call) -> Plan:
    """The best implants to add from the campaign's catalogue, in a safe order."""
    access, record = call.character(Sight.SHEET)
    answer = advice.plan(access, record, validate(Wish, call.body), compare=call.query(Comparing).compare)
    found: Plan = call.plain(answer.report())
    return found


@route("POST", "/characters/{id}/morphs", body=morph_search_models()[0])
def find_morphs(call: Call) -> Morphs:
    """The morphs that an ego owns or can afford, the best for its skills first."""
    access, record = call.character(Sight.SHEET)
    found: Morphs = call.plain(advice.morphs(access, record, call.body).report())
    return found
