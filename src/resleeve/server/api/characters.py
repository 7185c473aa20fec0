"""Characters, apart from what the rules do to them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import Field
from typing_extensions import TypedDict

from resleeve.core.model import Model, Name
from resleeve.formats.characters import to_document
from resleeve.server.api.parameters import (
    AnyCharacter,
    Campaign,
    Character,
    CharacterAsGM,
    CharacterJson,
    Edit,
    Json,
    Key,
    Listing,
    Params,
    Sheet,
)
from resleeve.server.api.routing import FILE_BODY, Routes, file_reply
from resleeve.server.api.shapes import CardData, Done, NotesData, SheetData, card_data, sheet_data
from resleeve.server.services import characters, documents, portraits
from resleeve.server.services.journal import writing
from resleeve.server.web.requests import language_of

router = Routes()


class Cards(TypedDict):
    characters: list[CardData]


class Creation(Model):
    npc: bool = Field(False, description="An NPC, hidden from the players. For GMs.")


class Standing(Model):
    """What is left out stays as it is."""

    npc: bool | None = None
    hidden: bool | None = None
    owner: Name | None = Field(None, description="A member's id, or null for the GM.")


@router.get("/campaigns/{id}/characters")
def list_characters(request: HttpRequest, access: Campaign, query: Params[Listing]) -> Cards:
    """The characters that you may know of."""
    return {"characters": [card_data(access, one) for one in characters.cards(access, deleted=query.deleted)]}


@router.post("/campaigns/{id}/characters")
def create_character(
    request: HttpRequest, access: Campaign, body: CharacterJson, query: Params[Creation], key: Key
) -> SheetData:
    """Add a character, as in a file. It belongs to you, and the campaign's options replace its own."""
    return sheet_data(access, characters.create(access, body, npc=query.npc, key=key), language_of(request))


@router.get("/characters/{id}")
def get_character(request: HttpRequest, found: Sheet) -> SheetData:
    """A character's sheet."""
    return sheet_data(*found, language_of(request))


@router.patch("/characters/{id}")
def change_standing(request: HttpRequest, found: CharacterAsGM, body: Json[Standing]) -> CardData:
    """Hand a character to a member, make it an NPC, or reveal or hide an NPC. For GMs."""
    access, record = found
    with writing(access):
        if "owner" in body.model_fields_set:
            record = characters.hand_over(access, record.id, body.owner)
        if body.npc is not None:
            record = characters.make_npc(access, record.id, npc=body.npc)
        if body.hidden not in (None, record.hidden):
            record = characters.reveal(access, record.id, revealed=not body.hidden)
    return card_data(access, record)


@router.delete("/characters/{id}")
def delete_character(request: HttpRequest, found: AnyCharacter) -> Done:
    """Delete a character, so that it can still be restored."""
    characters.delete(found.access, found.record.id)
    return {}


@router.post("/characters/{id}/restore")
def restore_character(request: HttpRequest, found: AnyCharacter) -> SheetData:
    """Bring a deleted character back."""
    return sheet_data(found.access, characters.restore(found.access, found.record.id), language_of(request))


@router.get("/characters/{id}/document")
def get_document(request: HttpRequest, found: Character) -> dict[str, Any]:
    """The character as in a file, with the campaign's options."""
    return to_document(characters.exported(*found))


@router.put("/characters/{id}/document")
def replace_document(
    request: HttpRequest, found: Character, body: CharacterJson, query: Params[Edit]
) -> SheetData:
    """Put another copy in the character's place. It can be undone."""
    record = characters.replace(found.access, found.record.id, body, base_revision=query.base_revision)
    return sheet_data(found.access, record, language_of(request))


@router.get("/characters/{id}/notes")
def get_character_notes(request: HttpRequest, found: Character) -> NotesData:
    """The GM's notes on a character. For GMs."""
    text, revision = documents.notes(found.access, found.record.id)
    return {"text": text, "revision": revision}


@router.put("/characters/{id}/notes")
def write_character_notes(
    request: HttpRequest, found: CharacterAsGM, body: Json[documents.Notes], query: Params[Edit]
) -> NotesData:
    """Replace the GM's notes on a character. For GMs."""
    access, record = found
    revision = documents.write_notes(access, body.text, record.id, base_revision=query.base_revision)
    return {"text": body.text, "revision": revision}


@router.get("/characters/{id}/portrait", openapi_extra=file_reply(portraits.CONTENT_TYPE))
def get_portrait(request: HttpRequest, found: Character) -> HttpResponse:
    """The portrait."""
    return HttpResponse(portraits.portrait(*found), content_type=portraits.CONTENT_TYPE)


@router.put("/characters/{id}/portrait", openapi_extra=FILE_BODY)
def set_portrait(request: HttpRequest, found: Character) -> CardData:
    """Set the portrait from a JPEG, PNG, WebP or GIF file."""
    return card_data(found.access, portraits.set_portrait(found.access, found.record.id, request.body))


@router.delete("/characters/{id}/portrait")
def remove_portrait(request: HttpRequest, found: Character) -> CardData:
    """Take the portrait away."""
    return card_data(found.access, portraits.set_portrait(found.access, found.record.id, None))
