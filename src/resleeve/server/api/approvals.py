"""What waits for the GM's approval."""

from typing import Any

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.model import Model
from resleeve.server.api.parameters import CampaignArg, Key, Params
from resleeve.server.api.routing import Routes
from resleeve.server.api.shapes import Done, EntryData, entry_data
from resleeve.server.services import approvals, characters, play
from resleeve.server.web.requests import language_of
from resleeve.text import plain

router = Routes()


class RequestData(TypedDict):
    id: str
    character: str
    action: dict[str, Any] | None
    reasons: list[str]


class Requests(TypedDict):
    requests: list[RequestData]


class Approving(Model):
    together: bool = Field(False, description="Also grant others' equal requests for time, in one passing.")


@router.get("/campaigns/{id}/requests")
def list_requests(request: HttpRequest, access: CampaignArg) -> Requests:
    """Players' actions that wait for the GM. One without an action marks a character, as over the budget."""
    found = [
        {"id": one.id, "character": one.character_id, "action": one.action, "reasons": one.reasons}
        for one in approvals.waiting(access, characters.cards(access))
    ]
    return {"requests": plain(found, language_of(request))}


@router.post("/campaigns/{id}/requests/{request_id}/approve")
def approve_request(
    request: HttpRequest, access: CampaignArg, request_id: str, query: Params[Approving], key: Key
) -> EntryData:
    """Play the action that a player has asked for. For GMs."""
    entry = play.approve(access, request_id, together=query.together, key=key)
    return entry_data(access, entry, language_of(request))


@router.delete("/campaigns/{id}/requests/{request_id}")
def drop_request(request: HttpRequest, access: CampaignArg, request_id: str, key: Key) -> Done:
    """Decline a request or take a mark off, as a GM; or withdraw your own request."""
    approvals.drop(access, request_id, key=key)
    return {}
