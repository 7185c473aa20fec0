"""The table: the party at a glance, and what a GM does to several characters at once."""

from typing import Any

from django.http import HttpResponse

from resleeve.core.messages import msg
from resleeve.rules.common.edits import RollDice
from resleeve.server.pages import log
from resleeve.server.pages.approvals import requests_region
from resleeve.server.pages.form_dialog import ask
from resleeve.server.pages.forms import Surroundings, controls_for
from resleeve.server.pages.forms.controls import Prose, Switch
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.table.party import party_card
from resleeve.server.pages.table.tools import tools
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services import characters, documents, journal, play, revealing
from resleeve.server.services.access import CampaignAccess, owns, require_player
from resleeve.server.services.records import Record
from resleeve.text import action_title


def _turn_order(party: list[Record]) -> list[Record]:
    places = {record.id: place for record in party if (place := layout_of(record).initiative) is not None}
    return sorted(
        (record for record in party if record.id in places), key=lambda r: places[r.id], reverse=True
    )


def _acting(seat: CampaignAccess, order: list[Record]) -> str:
    """Whose turn it is: the last in this fight whose turn was started, as far as the seat can tell."""
    if not order:
        return ""
    fighting = {record.id for record in order}
    turns = journal.log(seat, do="next_turn", kinds=["action"], limit=10)
    last = next((turn for turn in turns if not turn.undone and turn.cast[0].id in fighting), None)
    if last is None:
        return ""
    # Others may have joined since. Only this character's own start tells that the turn was in another fight.
    starts = journal.log(seat, character=last.cast[0].id, do="start_fight", kinds=["action"], limit=10)
    return "" if any(start.seq > last.seq and not start.undone for start in starts) else last.cast[0].id


@view("GET")
def page(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    party = sorted(characters.party(seat), key=lambda record: not owns(seat, record))
    cards = {
        r.id: party_card(r, ViewerPermissions.of(seat, r), visit.language, seat.campaign.seq) for r in party
    }
    order = _turn_order(party)
    return visit.page(
        "table/page.html",
        seat,
        live="table",
        party=party,
        cards=cards,
        requests=requests_region(seat, party, visit.language),
        has_own=any(owns(seat, record) for record in party),
        order=order,
        acting=_acting(seat, order),
        tools=tools(seat.campaign, party) if seat.gm and party else {},
        notes=documents.notes(seat)[0] if seat.gm else "",
        deleted=characters.cards(seat, deleted=True),
        log=log.listing(seat, visit.language),
    )


@view("GET", "POST")
def free_roll(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    require_player(seat)
    controls = controls_for(RollDice, Surroundings())
    if seat.gm:
        controls.append(Switch(name="secret", label=msg("page.in_secret")))

    def roll(data: dict[str, Any]) -> HttpResponse:
        secret = data.pop("secret", False)
        entry = play.roll(seat, data, key=visit.key, secret=secret)
        return visit.part("table/rolled.html", log.entry_html(entry, seat, visit.language), entry=entry)

    return ask(visit, action_title(RollDice), controls, roll, submit=msg("page.roll"))


@view("GET", "POST")
def notes(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat, character_id = visit.seat(campaign_id), visit.text("character") or None
    text, revision = documents.notes(seat, character_id)

    def keep(data: dict[str, Any]) -> HttpResponse:
        documents.write_notes(
            seat, data.get("text", ""), character_id, base_revision=visit.number("revision")
        )
        return visit.finished(toast=msg("page.saved"))

    control = Prose(name="text", label=msg("common.field.notes"), help=msg("table.notes_help"))
    return ask(visit, msg("table.notes"), [control], keep, values={"text": text}, revision=revision)


@view("GET", "POST")
def reveal_note(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    text, _ = documents.notes(seat, visit.text("character") or None)

    def show(data: dict[str, Any]) -> HttpResponse:
        revealing.reveal_note(seat, data.get("text", ""), key=visit.key)
        return visit.finished(toast=msg("page.revealed"))

    control = Prose(name="text", label=msg("table.what_they_read"), help=msg("table.reveal_note_help"))
    title = msg("table.reveal_note")
    return ask(visit, title, [control], show, values={"text": text}, submit=msg("page.reveal"))
