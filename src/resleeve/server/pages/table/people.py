"""Who sits at the table, and the links by which they come in."""

from typing import Any, get_args

import segno
from django.http import HttpResponse
from markupsafe import Markup

from resleeve.core.hints import Choice
from resleeve.core.messages import Message, msg
from resleeve.server.errors import not_found
from resleeve.server.pages.asking import ask
from resleeve.server.pages.forms.controls import Control, One
from resleeve.server.pages.visit import REFETCH, Visit, view
from resleeve.server.services import characters, people
from resleeve.server.services.access import need_gm
from resleeve.server.services.records import Role
from resleeve.server.web import addresses
from resleeve.text import say


def _role() -> One:
    choices = [Choice(role, msg(f"table.role.{role}")) for role in get_args(Role)]
    return One(
        name="role", label=msg("table.role"), help=msg("table.role_help"), choices=choices, required=True
    )


@view("GET")
def page(visit: Visit, campaign_id: str) -> HttpResponse:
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


def _show(visit: Visit, link: people.Link, title: Message, explanation: Message) -> HttpResponse:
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


@view("GET", "POST")
def invite(visit: Visit, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    need_gm(seat)

    def make(data: dict[str, Any]) -> HttpResponse:
        return _show(visit, people.invite(seat, data), msg("table.invite"), msg("table.invite_explained"))

    controls = [_role(), Control(name="label", label=msg("table.invite_label"))]
    return ask(
        visit, msg("table.invite"), controls, make, values={"role": "player"}, submit=msg("table.make_link")
    )


@view("POST")
def revoke(visit: Visit, campaign_id: str, token_id: str) -> HttpResponse:
    people.revoke(visit.seat(campaign_id), token_id)
    return visit.finished(toast=msg("table.revoked"))


@view("GET", "POST")
def member(visit: Visit, campaign_id: str, member_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    if member_id != seat.member_id:
        need_gm(seat)
    found = next((one for one in people.members(seat) if one.id == member_id), None)
    if found is None:
        raise not_found()

    def keep(data: dict[str, Any]) -> HttpResponse:
        people.change_member(seat, member_id, data)
        return visit.finished()

    controls = [Control(name="name", label=msg("common.field.name")), *([_role()] if seat.gm else [])]
    return ask(
        visit, msg("table.change_member"), controls, keep, values={"name": found.name, "role": found.role}
    )


@view("POST")
def recovery(visit: Visit, campaign_id: str, member_id: str) -> HttpResponse:
    link = people.recovery_link(visit.seat(campaign_id), member_id)
    return _show(
        visit, link, msg("table.new_device"), msg("table.recovery_explained", days=people.RECOVERY_LASTS.days)
    )


@view("POST")
def remove(visit: Visit, campaign_id: str, member_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    people.remove_member(seat, member_id)
    return visit.go("/") if member_id == seat.member_id else visit.finished()
