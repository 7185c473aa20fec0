"""Characters, apart from what the rules do to them."""

from typing import Any

from django.http import HttpResponse
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.model import Model, Name
from resleeve.core.validation import validate
from resleeve.formats.characters import to_document
from resleeve.server.api.campaigns import NotesData
from resleeve.server.api.queries import Edit, Listing
from resleeve.server.api.routing import Call, route
from resleeve.server.api.shapes import CardData, Done, SheetData, card_data, sheet_data
from resleeve.server.services import characters, documents, portraits
from resleeve.server.services.access import Sight, require_gm
from resleeve.server.services.journal import writing


class Cards(TypedDict):
    characters: list[CardData]


class Creation(Model):
    npc: bool = Field(False, description="An NPC, hidden from the players. For GMs.")


class Standing(Model):
    """What is left out stays as it is."""

    npc: bool | None = None
    hidden: bool | None = None
    owner: Name | None = Field(None, description="A member's id, or null for the GM.")


@route("GET", "/campaigns/{id}/characters", query=Listing)
def list_characters(call: Call) -> Cards:
    """The characters that you may know of."""
    cards = characters.cards(call.seat, deleted=call.query(Listing).deleted)
    return {"characters": [card_data(call.seat, card) for card in cards]}


@route("POST", "/campaigns/{id}/characters", body="character", query=Creation, keyed=True)
def create_character(call: Call) -> SheetData:
    """Add a character, as in a file. It belongs to you, and the campaign's options replace its own."""
    record = characters.create(call.seat, call.body, npc=call.query(Creation).npc, key=call.key)
    return sheet_data(call.seat, record, call.language)


@route("GET", "/characters/{id}")
def get_character(call: Call) -> SheetData:
    """A character's sheet."""
    return sheet_data(*call.character(Sight.SHEET), call.language)


@route("PATCH", "/characters/{id}", body=Standing)
def change_standing(call: Call) -> CardData:
    """Hand a character to a member, make it an NPC, or reveal or hide an NPC. For GMs."""
    seat, record = call.character()
    require_gm(seat)
    wanted = validate(Standing, call.body)
    with writing(seat):
        if "owner" in wanted.model_fields_set:
            record = characters.hand_over(seat, record.id, wanted.owner)
        if wanted.npc is not None:
            record = characters.make_npc(seat, record.id, npc=wanted.npc)
        if wanted.hidden not in (None, record.hidden):
            record = characters.reveal(seat, record.id, revealed=not wanted.hidden)
    return card_data(seat, record)


@route("DELETE", "/characters/{id}")
def delete_character(call: Call) -> Done:
    """Delete a character, so that it can still be restored."""
    seat, record = call.character(deleted_too=True)
    characters.delete(seat, record.id)
    return {}


@route("POST", "/characters/{id}/restore")
def restore_character(call: Call) -> SheetData:
    """Bring a deleted character back."""
    seat, record = call.character(deleted_too=True)
    return sheet_data(seat, characters.restore(seat, record.id), call.language)


@route("GET", "/characters/{id}/document")
def get_document(call: Call) -> dict[str, Any]:
    """The character as in a file, with the campaign's options."""
    return to_document(characters.exported(*call.character()))


@route("PUT", "/characters/{id}/document", body="character", query=Edit)
def replace_document(call: Call) -> SheetData:
    """Put another copy in the character's place. It can be undone."""
    seat, record = call.character()
    record = characters.replace(seat, record.id, call.body, base_revision=call.query(Edit).base_revision)
    return sheet_data(seat, record, call.language)


@route("GET", "/characters/{id}/notes")
def get_character_notes(call: Call) -> NotesData:
    """The GM's notes on a character. For GMs."""
    seat, record = call.character()
    text, revision = documents.notes(seat, record.id)
    return {"text": text, "revision": revision}


@route("PUT", "/characters/{id}/notes", body=documents.Notes, query=Edit)
def write_character_notes(call: Call) -> NotesData:
    """Replace the GM's notes on a character. For GMs."""
    seat, record = call.character()
    require_gm(seat)
    text, base = validate(documents.Notes, call.body).text, call.query(Edit).base_revision
    return {"text": text, "revision": documents.write_notes(seat, text, record.id, base_revision=base)}


@route("GET", "/characters/{id}/portrait", gives=portraits.CONTENT_TYPE)
def get_portrait(call: Call) -> HttpResponse:
    """The portrait."""
    return HttpResponse(portraits.portrait(*call.character()), content_type=portraits.CONTENT_TYPE)


@route("PUT", "/characters/{id}/portrait", body="file")
def set_portrait(call: Call) -> CardData:
    """Set the portrait from a JPEG, PNG, WebP or GIF file."""
    seat, record = call.character()
    return card_data(seat, portraits.set_portrait(seat, record.id, call.request.body))


@route("DELETE", "/characters/{id}/portrait")
def remove_portrait(call: Call) -> CardData:
    """Take the portrait away."""
    seat, record = call.character()
    return card_data(seat, portraits.set_portrait(seat, record.id, None))
