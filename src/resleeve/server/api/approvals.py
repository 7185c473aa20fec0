"""What waits for the GM's approval."""

from typing import Any

from typing_extensions import TypedDict

from resleeve.server.api.routing import Call, route
from resleeve.server.api.shapes import Done, EntryData, entry_data
from resleeve.server.services import approvals, characters, play


class RequestData(TypedDict):
    id: str
    character: str
    action: dict[str, Any] | None
    reasons: list[str]


class Requests(TypedDict):
    requests: list[RequestData]


@route("GET", "/campaigns/{id}/requests")
def list_requests(call: Call) -> Requests:
    """Players' actions that wait for the GM. One without an action marks a character, as over the budget."""
    found = approvals.waiting(call.access, characters.cards(call.access))
    return {
        "requests": [
            {
                "id": one.id,
                "character": one.character_id,
                "action": one.action,
                "reasons": call.plain(one.reasons),
            }
            for one in found
        ]
    }


@route("POST", "/campaigns/{id}/requests/{request_id}/approve", keyed=True)
def approve_request(call: Call) -> EntryData:
    """Play the action that a player has asked for. For GMs."""
    return entry_data(
        call.access, play.approve(call.access, call.path["request_id"], key=call.key), call.language
    )


@route("DELETE", "/campaigns/{id}/requests/{request_id}", keyed=True)
def drop_request(call: Call) -> Done:
    """Decline a request or take a mark off, as a GM; or withdraw your own request."""
    approvals.drop(call.access, call.path["request_id"], key=call.key)
    return {}
