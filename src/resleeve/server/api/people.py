"""Members, invites and devices."""

from collections.abc import Iterable
from typing import Annotated

from django.http import HttpRequest
from ninja import Path
from typing_extensions import TypedDict

from resleeve.server.api.parameters import CampaignArg, RawJson
from resleeve.server.api.routing import Routes
from resleeve.server.api.shapes import Done
from resleeve.server.services import people
from resleeve.server.services.records import Member, Role
from resleeve.server.web.addresses import link

router = Routes()


class MemberData(TypedDict):
    id: str
    name: str
    role: Role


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


def _member(member: Member) -> MemberData:
    return {"id": member.id, "name": member.name, "role": member.role}


def _link(request: HttpRequest, made: people.Link) -> LinkData:
    return {"id": made.id, "token": made.token, "url": link(request, made.path)}


def _passes(passes: Iterable[people.TokenInfo]) -> list[PassData]:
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


@router.get("/campaigns/{id}/members")
def list_members(request: HttpRequest, access: CampaignArg) -> Members:
    """Everyone who has joined."""
    return {"members": [_member(one) for one in people.members(access)]}


@router.patch("/campaigns/{id}/members/{member}")
def change_member(
    request: HttpRequest, access: CampaignArg, member: str, body: RawJson[people.MemberChange]
) -> MemberData:
    """Change a role or a name. A lesser role closes the invites for higher ones. For GMs, or your name."""
    return _member(people.change_member(access, member, body)[0])


@router.delete("/campaigns/{id}/members/{member}")
def remove_member(request: HttpRequest, access: CampaignArg, member: str) -> Done:
    """Take a member out, give their characters to the GM and close the invites. For GMs, or to leave."""
    people.remove_member(access, member)
    return {}


@router.post("/campaigns/{id}/members/{member}/recovery")
def make_recovery_link(request: HttpRequest, access: CampaignArg, member: str) -> LinkData:
    """A link that signs one more browser in as this member, once, within a week. For GMs, or for yourself."""
    return _link(request, people.recovery_link(access, member))


@router.get("/campaigns/{id}/invites")
def list_invites(request: HttpRequest, access: CampaignArg) -> Invites:
    """The open invites, without their tokens. For GMs."""
    return {"invites": _passes(people.invites(access))}


@router.post("/campaigns/{id}/invites")
def invite(request: HttpRequest, access: CampaignArg, body: RawJson[people.NewInvite]) -> LinkData:
    """A link by which any number of people can join. Its token also works as a bearer token. For GMs."""
    return _link(request, people.invite(access, body))


@router.get("/campaigns/{id}/devices")
def list_devices(request: HttpRequest, access: CampaignArg) -> Devices:
    """The browsers that are signed in: everyone's for a GM, else your own."""
    return {"devices": _passes(people.devices(access))}


@router.delete("/campaigns/{id}/invites/{pass}", operation_id="revoke_invites")
@router.delete("/campaigns/{id}/devices/{pass}", operation_id="revoke_devices")
def revoke(request: HttpRequest, access: CampaignArg, token_id: Annotated[str, Path(alias="pass")]) -> Done:
    """Revoke it and close its streams; another's device closes the invites too. For GMs, or your device."""
    people.revoke(access, token_id)
    return {}
