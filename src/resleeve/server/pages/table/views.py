"""The table: the party at a glance, and what a GM does to several characters at once."""

from typing import Any

from django.http import HttpResponse

from resleeve.core.messages import Message, msg
from resleeve.rules.common.edits import RollDice
from resleeve.server.pages import log
from resleeve.server.pages.asking import ask
from resleeve.server.pages.forms import Surroundings, controls_for
from resleeve.server.pages.forms.controls import Prose, Switch
from resleeve.server.pages.hand import Hand
from resleeve.server.pages.sheet.regions import outline_of
from resleeve.server.pages.table.party import party_card
from resleeve.server.pages.visit import Visit, view
from resleeve.server.services import characters, documents, play
from resleeve.server.services.access import Seat, need_player, owns
from resleeve.server.services.records import Record
from resleeve.text import action_title

_TOOLS = {
    "rolls": (
        "fright",
        "check",
        "roll",
        "shake",
        "stress_test",
        "change_health",
        "take_hits",
        "take_damage",
    ),
    "time": ("relax", "rest", "end_day", "downtime"),
    "rewards": ("give_money", "give_points", "give_morph", "give_destiny_dice"),
    "fight": ("start_fight", "next_turn", "end_fight"),
}


def _tools(seat: Seat) -> dict[str, list[tuple[str, Message]]]:
    actions = dict(seat.campaign.game.actions)
    if not getattr(seat.campaign.options, "horror", True):
        del actions["stress_test"]
    return {
        group: [(name, action_title(actions[name])) for name in names if name in actions]
        for group, names in _TOOLS.items()
    }


def _turn_order(party: list[Record]) -> list[Record]:
    places = {record.id: place for record in party if (place := outline_of(record).initiative) is not None}
    return sorted(
        (record for record in party if record.id in places), key=lambda r: places[r.id], reverse=True
    )


@view("GET")
def page(visit: Visit, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    party = sorted(characters.party(seat), key=lambda record: not owns(seat, record))
    cards = {r.id: party_card(r, Hand.of(seat, r), visit.language, seat.campaign.seq) for r in party}
    return visit.page(
        "table/page.html",
        seat,
        live="table",
        party=party,
        cards=cards,
        has_own=any(owns(seat, record) for record in party),
        order=_turn_order(party),
        tools=_tools(seat) if seat.gm else {},
        notes=documents.notes(seat)[0] if seat.gm else "",
        deleted=characters.cards(seat, deleted=True),
        log=log.listing(seat, visit.language),
    )


@view("GET", "POST")
def free_roll(visit: Visit, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    need_player(seat)
    controls = controls_for(RollDice, Surroundings())
    if seat.gm:
        controls.append(Switch(name="secret", label=msg("page.in_secret")))

    def roll(data: dict[str, Any]) -> HttpResponse:
        secret = data.pop("secret", False)
        entry = play.roll(seat, data, key=visit.key, secret=secret)
        return visit.part("table/rolled.html", log.entry_html(entry, seat, visit.language), entry=entry)

    return ask(visit, action_title(RollDice), controls, roll, submit=msg("page.roll"))


@view("GET", "POST")
def notes(visit: Visit, campaign_id: str) -> HttpResponse:
    seat, character_id = visit.seat(campaign_id), visit.text("character") or None
    text, revision = documents.notes(seat, character_id)

    def keep(data: dict[str, Any]) -> HttpResponse:
        documents.write_notes(
            seat, data.get("text", ""), character_id, base_revision=visit.number("revision")
        )
        return visit.finished(toast=msg("page.saved"))

    control = Prose(name="text", label=msg("common.field.notes"), help=msg("table.notes_help"))
    return ask(visit, msg("table.notes"), [control], keep, values={"text": text}, revision=revision)
