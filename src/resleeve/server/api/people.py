"""Members, invites and devices."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from resleeve.server.api.routing import Call, route
from resleeve.server.api.shapes import Done, MemberData, member_data
from resleeve.server.services import people
from resleeve.server.services.records import Role
from resleeve.server.web.addresses import link


class LinkData(TypedDict):
    id: str
    token: str
    url: str


class PassData(TypedDict):
    id: str
    label: str
    created: str
    role: Role
    member: str
    closed: bool


class Members(TypedDict):
    members: list[MemberData]


class Invites(TypedDict):
    invites: list[PassData]


class Devices(TypedDict):
    devices: list[PassData]


def _link(call: Call, made: people.Link) -> LinkData:
    return {"id": made.id, "token": made.token, "url": link(call.request, made.path)}


def _passes(passes: Iterable[people.Pass]) -> list[PassData]:
    return [
        {
            "id": one.id,
            "label": one.label,
            "created": one.created.isoformat(),
            "role": one.role,
            "member": one.member_id,
            "closed": one.closed,
        }
        for one in passes
    ]


@route("GET", "/campaigns/{id}/members")
def list_members(call: Call) -> Members:
    """Everyone who has joined."""
    return {"members": [member_data(member) for member in people.members(call.access)]}


@route("PATCH", "/campaigns/{id}/members/{member}", body=people.MemberChange)
def change_member(call: Call) -> MemberData:
    """Change a role or a name. A lesser role closes the invites for higher ones. For GMs, or your name."""
    return member_data(people.change_member(call.access, call.path["member"], call.body)[0])


@route("DELETE", "/campaigns/{id}/members/{member}")
def remove_member(call: Call) -> Done:
    """Take a member out, give their characters to the GM and close the invites. For GMs, or to leave."""
    people.remove_member(call.access, call.path["member"])
    return {}


@route("POST", "/campaigns/{id}/members/{member}/recovery")
def make_recovery_link(call: Call) -> LinkData:
    """A link that gives a member's seat to one more browser, once, for a week. For GMs, or for yourself."""
    return _link(call, people.recovery_link(call.access, call.path["member"]))


@route("GET", "/campaigns/{id}/invites")
def list_invites(call: Call) -> Invites:
    """The open invites, without their tokens. For GMs."""
    return {"invites": _passes(people.invites(call.access))}


@route("POST", "/campaigns/{id}/invites", body=people.NewInvite)
def invite(call: Call) -> LinkData:
    """A link by which any number of people can join. Its token also works as a bearer token. For GMs."""
    return _link(call, people.invite(call.access, call.body))


@route("GET", "/campaigns/{id}/devices")
def list_devices(call: Call) -> Devices:
    """The browsers that are signed in: everyone's for a GM, else your own."""
    return {"devices": _passes(people.devices(call.access))}


@route("DELETE", "/campaigns/{id}/invites/{pass}")
@route("DELETE", "/campaigns/{id}/devices/{pass}")
def revoke(call: Call) -> Done:
    """Revoke it and close its streams; another's device closes the invites too. For GMs, or your device."""
    people.revoke(call.access, call.path["pass"])
    return {}
