"""What is done with a character outside the rules: its picture, its files and who plays it."""

from typing import Any

from django.http import HttpResponse

from resleeve.core.hints import Choice
from resleeve.core.messages import msg, verbatim
from resleeve.core.namesakes import numbered
from resleeve.formats.characters import to_document
from resleeve.formats.pdf import render_pdf
from resleeve.formats.text_output import dump_readable
from resleeve.outline.parts import button
from resleeve.server import workers
from resleeve.server.errors import not_found
from resleeve.server.pages.form_dialog import ask, ask_for_file
from resleeve.server.pages.forms.controls import One
from resleeve.server.pages.page_request import PageRequest, download, view
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services import characters, documents, people, portraits
from resleeve.server.services.access import Sight, require_control, require_gm


@view("GET")
def menu(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id)
    return visit.part(
        "sheet/menu.html",
        record=record,
        hand=ViewerPermissions.of(seat, record),
        campaign=seat.campaign,
        actions=[button(name) for name in seat.campaign.game.actions],
        notes=documents.notes(seat, record.id)[0] if seat.gm else "",
    )


@view("GET")
def portrait(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id, Sight.NAME)
    headers = {"Cache-Control": "private, max-age=31536000"} if visit.text("v") == record.portrait else {}
    return HttpResponse(
        portraits.portrait(seat, record), content_type=portraits.CONTENT_TYPE, headers=headers
    )


@view("GET", "POST")
def change_portrait(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id)
    require_control(seat, record)

    def keep(_name: str, picture: bytes | None) -> HttpResponse:
        portraits.set_portrait(seat, record.id, picture)
        return visit.finished()

    if visit.posted and visit.text("remove"):
        return keep("", None)
    return ask_for_file(visit, msg("sheet.portrait"), msg("sheet.picture"), "image/*", keep)


@view("GET")
def export(visit: PageRequest, character_id: str, form: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id)
    if form == "yaml":
        content, syntax, _ = dump_readable(to_document(characters.exported(seat, record)), "yaml")
        return download(content, f"{record.name}.{syntax}", f"application/{syntax}")
    if form not in ("a4", "letter"):
        raise not_found()
    picture = portraits.portrait(seat, record) if record.portrait else None
    pdf = workers.run(render_pdf, record.character, visit.language, form, picture)
    return download(pdf, f"{record.name}.pdf", "application/pdf")


@view("GET", "POST")
def hand_over(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id)
    require_gm(seat)
    choices = [Choice("gm", msg("page.the_gm")), Choice("npc", msg("sheet.as_npc"))]
    choices += [
        Choice(one.id, verbatim(one.name or "?")) for one in people.members(seat) if one.role != "spectator"
    ]

    def give(data: dict[str, Any]) -> HttpResponse:
        to = data.get("to", "gm")
        if to in ("gm", "npc"):
            characters.make_npc(seat, record.id, npc=to == "npc")
        characters.hand_over(seat, record.id, None if to in ("gm", "npc") else to)
        return visit.finished()

    control = One(name="to", label=msg("sheet.played_by"), choices=numbered(choices), required=True)
    intro = msg("sheet.stays_hidden", name=record.label) if record.hidden else None
    now = "npc" if record.npc else record.owner_id or "gm"
    return ask(visit, msg("sheet.hand_over"), [control], give, values={"to": now}, intro=intro)


@view("POST")
def reveal(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id)
    characters.reveal(seat, record.id, revealed=not visit.text("hide"))
    return visit.finished()


@view("POST")
def delete(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id, deleted_too=True)
    characters.delete(seat, record.id)
    return visit.go(f"/campaigns/{seat.campaign.id}")


@view("POST")
def restore(visit: PageRequest, character_id: str) -> HttpResponse:
    seat, record = characters.find(visit.visitor, character_id, deleted_too=True)
    characters.restore(seat, record.id)
    return visit.finished()
