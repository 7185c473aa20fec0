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
    cards = characters.cards(call.access, deleted=call.query(Listing).deleted)
    return {"characters": [card_data(call.access, card) for card in cards]}


@route("POST", "/campaigns/{id}/characters", body="character", query=Creation, keyed=True)
def create_character(call: Call) -> SheetData:
    """Add a character, as in a file. It belongs to you, and the campaign's options replace its own."""
    record = characters.create(call.access, call.body, npc=call.query(Creation).npc, key=call.key)
    return sheet_data(call.access, record, call.language)


@route("GET", "/characters/{id}")
def get_character(call: Call) -> SheetData:
    """A character's sheet."""
    return sheet_data(*call.character(Sight.SHEET), call.language)


@route("PATCH", "/characters/{id}", body=Standing)
def change_standing(call: Call) -> CardData:
    """Hand a character to a member, make it an NPC, or reveal or hide an NPC. For GMs."""
    access, record = call.character()
    require_gm(access)
    wanted = validate(Standing, call.body)
    with writing(access):
        if "owner" in wanted.model_fields_set:
            record = characters.hand_over(access, record.id, wanted.owner)
        if wanted.npc is not None:
            record = characters.make_npc(access, record.id, npc=wanted.npc)
        if wanted.hidden not in (None, record.hidden):
            record = characters.reveal(access, record.id, revealed=not wanted.hidden)
    return card_data(access, record)


@route("DELETE", "/characters/{id}")
def delete_character(call: Call) -> Done:
    """Delete a character, so that it can still be restored."""
    access, record = call.character(deleted_too=True)
    characters.delete(access, record.id)
    return {}


@route("POST", "/characters/{id}/restore")
def restore_character(call: Call) -> SheetData:
    """Bring a deleted character back."""
    access, record = call.character(deleted_too=True)
    return sheet_data(access, characters.restore(access, record.id), call.language)


@route("GET", "/characters/{id}/document")
def get_document(call: Call) -> dict[str, Any]:
    """The character as in a file, with the campaign's options."""
    return to_document(characters.exported(*call.character()))


@route("PUT", "/characters/{id}/document", body="character", query=Edit)
def replace_document(call: Call) -> SheetData:
    """Put another copy in the character's place. It can be undone."""
    access, record = call.character()
    record = characters.replace(access, record.id, call.body, base_revision=call.query(Edit).base_revision)
    return sheet_data(access, record, call.language)


@route("GET", "/characters/{id}/notes")
def get_character_notes(call: Call) -> NotesData:
    """The GM's notes on a character. For GMs."""
    access, record = call.character()
    text, revision = documents.notes(access, record.id)
    return {"text": text, "revision": revision}


@route("PUT", "/characters/{id}/notes", body=documents.Notes, query=Edit)
def write_character_notes(call: Call) -> NotesData:
    """Replace the GM's notes on a character. For GMs."""
    access, record = call.character()
    require_gm(access)
    text, base = validate(documents.Notes, call.body).text, call.query(Edit).base_revision
    return {"text": text, "revision": documents.write_notes(access, text, record.id, base_revision=base)}


@route("GET", "/characters/{id}/portrait", gives=portraits.CONTENT_TYPE)
def get_portrait(call: Call) -> HttpResponse:
    """The portrait."""
    return HttpResponse(portraits.portrait(*call.character()), content_type=portraits.CONTENT_TYPE)


@route("PUT", "/characters/{id}/portrait", body="file")
def set_portrait(call: Call) -> CardData:
    """Set the portrait from a JPEG, PNG, WebP or GIF file."""
    access, record = call.character()
    return card_data(access, portraits.set_portrait(access, record.id, call.request.body))


@route("DELETE", "/characters/{id}/portrait")
def remove_portrait(call: Call) -> CardData:
    """Take the portrait away."""
    access, record = call.character()
    return card_data(access, portraits.set_portrait(access, record.id, None))
