"""The GM asks for a roll, and the players answer."""

from typing import Any

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.model import EMPTY, Foreign, Map, Model, Name
from resleeve.server.api.parameters import CampaignArg, CampaignAsGM, Json, Key, RawJson
from resleeve.server.api.routing import Routes
from resleeve.server.api.shapes import Done, EventData, events_data
from resleeve.server.services import characters, roll_requests
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.roll_requests import NewRequest, RollRequest
from resleeve.server.web.requests import language_of
from resleeve.text import plain, say

router = Routes()


class AnswerData(TypedDict):
    character: str
    answered: bool
    chance: float | None
    refused: str | None
    events: list[EventData]


class RollRequestData(TypedDict):
    id: int
    title: str
    secret: bool
    action: dict[str, Any] | None
    answers: list[AnswerData]


class RollRequests(TypedDict):
    requests: list[RollRequestData]


class NewAnswer(Model):
    character: Name
    arguments: Map[str, Foreign] = Field(EMPTY, description="The player's own part, such as `dice`.")


def _data(one: RollRequest, language: str) -> RollRequestData:
    return {
        "id": one.id,
        "title": say(one.title, language),
        "secret": one.secret,
        "action": None if one.action is None else dict(one.action),
        "answers": [
            {
                "character": answer.record.id,
                "answered": answer.given,
                "chance": answer.chance,
                "refused": plain(answer.refusal, language),
                "events": events_data(answer.entry.events if answer.entry else (), language),
            }
            for answer in one.answers
        ],
    }


def _current(request: HttpRequest, access: CampaignAccess, id: int) -> RollRequestData:
    return _data(roll_requests.find(access, id, characters.party(access)), language_of(request))


@router.get("/campaigns/{id}/roll-requests")
def list_roll_requests(request: HttpRequest, access: CampaignArg) -> RollRequests:
    """The rolls that the GM has asked of your characters, with the answers so far."""
    found = roll_requests.listed(access, characters.party(access))
    return {"requests": [_data(one, language_of(request)) for one in found]}


@router.post("/campaigns/{id}/roll-requests")
def ask_for_roll(
    request: HttpRequest, access: CampaignAsGM, body: RawJson[NewRequest], key: Key
) -> RollRequestData:
    """Ask some or all characters for a roll. For GMs."""
    return _current(request, access, roll_requests.ask(access, body, key=key))


@router.post("/campaigns/{id}/roll-requests/{int:number}/answers")
def answer_roll_request(
    request: HttpRequest, access: CampaignArg, number: int, body: Json[NewAnswer]
) -> RollRequestData:
    """Make the roll for your character, or as a GM for anyone. Only the first answer counts."""
    roll_requests.answer(access, number, body.character, body.arguments)
    return _current(request, access, number)


@router.delete("/campaigns/{id}/roll-requests/{int:number}")
def close_roll_request(request: HttpRequest, access: CampaignAsGM, number: int) -> Done:
    """Withdraw a request, or put its answers away. For GMs."""
    roll_requests.close(access, number)
    return {}
