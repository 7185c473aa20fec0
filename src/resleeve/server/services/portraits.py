"""A character's picture. What is stored is always our own small WebP, never the upload."""

from resleeve.core.messages import msg
from resleeve.server import slow
from resleeve.server.errors import not_found
from resleeve.server.services.access import Seat, Sight, need_control, need_sight
from resleeve.server.services.characters import controlled, load, note
from resleeve.server.services.journal import writing
from resleeve.server.services.records import Card, Record
from resleeve.server.slow.pictures import as_portrait
from resleeve.server.store.models import PortraitRow
from resleeve.server.store.packing import digest

CONTENT_TYPE = "image/webp"


def portrait(seat: Seat, card: Card) -> bytes:
    need_sight(seat, card, Sight.NAME)
    if not (row := PortraitRow.objects.filter(pk=card.id).first()):
        raise not_found()
    return bytes(row.image)


def set_portrait(seat: Seat, character_id: str, upload: bytes | None) -> Record:
    """`None` takes it away."""
    need_control(seat, load(seat, character_id, Sight.NAME))
    image = None if upload is None else slow.run(as_portrait, upload)
    with writing(seat) as journal:
        record = controlled(journal, character_id)
        if image:
            PortraitRow(character_id=record.id, image=image).save()
        else:
            PortraitRow.objects.filter(pk=record.id).delete()
        told = msg("journal.portrait_changed" if image else "journal.portrait_removed", name=record.name)
        return note(journal, record, "portrait", told, portrait=digest(image)[:12] if image else "")
