"""Who sits at the table, and the links by which they come in."""

from typing import Any, get_args

import segno
from django.http import HttpResponse
from markupsafe import Markup

from resleeve.core.hints import Choice
from resleeve.core.messages import Message, msg
from resleeve.server.errors import not_found
from resleeve.server.pages.form_dialog import ask
from resleeve.server.pages.forms.controls import Control, One
from resleeve.server.pages.page_request import REFETCH, PageRequest, view
from resleeve.server.services import characters, people
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.links import Lockout
from resleeve.server.services.records import Role
from resleeve.server.web import addresses
from resleeve.text import say


def _role(help: Message) -> One:
    choices = [Choice(role, msg(f"table.role.{role}")) for role in get_args(Role)]
    return One(name="role", label=msg("table.role"), help=help, choices=choices, required=True)


@view("GET")
def page(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    return visit.page(
        "table/people.html",
        seat,
        live="campaign",
        members=people.members(seat),
        devices=people.devices(seat),
        invites=people.invites(seat) if seat.gm else [],
        cards=characters.cards(seat),
    )


def _show(visit: PageRequest, link: people.Link, title: Message, explanation: Message) -> HttpResponse:
    url = addresses.link(visit.request, link.path)
    code = segno.make(url, error="m").svg_inline(
        omitsize=True, border=2, title=say(msg("table.qr"), visit.language)
    )
    return visit.part(
        "table/link.html",
        REFETCH,
        title=title,
        explanation=explanation,
        url=url,
        qr=Markup(code),
        reachable=addresses.phones_can_reach(visit.request),
    )


def _locked_out(
    visit: PageRequest, seat: CampaignAccess, lockout: Lockout, title: Message, toast: Message | None = None
) -> HttpResponse:
    """Tells the GM which links have ended, if any, and offers new invites."""
    if not lockout.events:
        return visit.finished(toast=toast)
    return visit.part("table/locked_out.html", REFETCH, title=title, lockout=lockout, campaign=seat.campaign)


@view("GET", "POST")
def invite(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    require_gm(seat)

    def make(data: dict[str, Any]) -> HttpResponse:
        return _show(
            visit,
            people.invite(seat, data, for_people=True),
            msg("table.invite"),
            msg("table.invite_explained"),
        )

    if visit.posted and "role" in visit.request.GET:
        return make({"role": visit.text("role")})
    controls = [_role(msg("table.role_help")), Control(name="label", label=msg("table.invite_label"))]
    return ask(
        visit, msg("table.invite"), controls, make, values={"role": "player"}, submit=msg("table.make_link")
    )


@view("POST")
def revoke(visit: PageRequest, campaign_id: str, token_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    lockout = people.revoke(seat, token_id)
    return _locked_out(visit, seat, lockout, msg("people.signed_out"), msg("table.revoked"))


@view("GET", "POST")
def member(visit: PageRequest, campaign_id: str, member_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    if member_id != seat.member_id:
        require_gm(seat)
    found = next((one for one in people.members(seat) if one.id == member_id), None)
    if found is None:
        raise not_found()

    def keep(data: dict[str, Any]) -> HttpResponse:
        _, lockout = people.change_member(seat, member_id, data)
        return _locked_out(visit, seat, lockout, msg("people.demoted"))

    controls = [Control(name="name", label=msg("common.field.name"))]
    if seat.gm:
        controls.append(_role(msg("table.role_help" if member_id == seat.member_id else "people.role_help")))
    return ask(
        visit, msg("table.change_member"), controls, keep, values={"name": found.name, "role": found.role}
    )


@view("POST")
def recovery(visit: PageRequest, campaign_id: str, member_id: str) -> HttpResponse:
    link = people.recovery_link(visit.seat(campaign_id), member_id)
    return _show(
        visit, link, msg("table.new_device"), msg("table.recovery_explained", days=people.RECOVERY_LASTS.days)
    )


@view("POST")
def remove(visit: PageRequest, campaign_id: str, member_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    lockout = people.remove_member(seat, member_id)
    if member_id == seat.member_id:
        return visit.go("/")
    return _locked_out(visit, seat, lockout, msg("people.removed"))
