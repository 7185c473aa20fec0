"""Writes a campaign out, as it was at one moment."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from resleeve.core.model import Model
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.links import token_rows
from resleeve.server.services.records import Campaign, Record
from resleeve.server.store.models import (
    CampaignRow,
    CharacterRow,
    DocumentRow,
    EntryRow,
    MemberRow,
    ParticipantRow,
    PortraitRow,
)
from resleeve.server.store.serialization import unpack
from resleeve.server.store.transactions import snapshot
from resleeve.server.transfer import layout

_ENTRIES_AT_ONCE = 200
_JOURNAL_PART_BYTES = 2**20


def export_campaign(access: CampaignAccess, file: IO[bytes]) -> None:
    """The file holds the GM's secrets. Of tokens it holds the digests, so that everyone stays signed in."""
    require_gm(access)
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        campaign = CampaignRow.objects.get(pk=access.campaign.id)
        for name, content in _parts(access.campaign):
            archive.writestr(name, content)
        archive.writestr(layout.MANIFEST, _manifest(campaign, len(archive.namelist())))


def _data(row: object, shape: type[Model], **given: Any) -> dict[str, Any]:
    return {name: given[name] if name in given else getattr(row, name) for name in shape.model_fields}


def _text(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), default=datetime.isoformat)


def _manifest(campaign: CampaignRow, files: int) -> str:
    members = MemberRow.objects.filter(campaign=campaign).order_by("created", "id")
    tokens = token_rows(campaign.id).exclude(kind="recovery").order_by("created", "id")
    return _text(
        _data(
            campaign,
            layout.Manifest,
            format=layout.FORMAT,
            version=layout.VERSION,
            options=json.loads(campaign.options),
            members=[_data(row, layout.Member) for row in members],
            tokens=[_data(row, layout.Token) for row in tokens],
            files=files,
            state=campaign.state and json.loads(campaign.state),
        )
    )


def _parts(campaign: Campaign) -> Iterator[tuple[str, str | bytes]]:
    for row in CharacterRow.objects.filter(campaign_id=campaign.id).select_related("backupsrow").iterator(50):
        document = Record.of(row, getattr(row, "backupsrow", None), campaign).stored.data()
        yield f"characters/{row.id}.json", _text(_data(row, layout.Character, document=document))
    for portrait in PortraitRow.objects.filter(character__campaign_id=campaign.id).iterator(50):
        yield f"portraits/{portrait.pk}.webp", bytes(portrait.image)
    for number, one in enumerate(DocumentRow.objects.filter(campaign_id=campaign.id).iterator(50), 1):
        yield (
            f"documents/{number:06}.json",
            _text(_data(one, layout.Document, content=json.loads(one.content))),
        )
    for number, entries in enumerate(_journal_parts(campaign.id), 1):
        yield f"journal/{number:06}.json", '{"entries":[\n' + ",\n".join(entries) + "\n]}"


def _journal_parts(campaign_id: str) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for entry in map(_text, _entries(campaign_id)):
        part.append(entry)
        size += len(entry)
        if size > _JOURNAL_PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part


def _entries(campaign_id: str) -> Iterator[dict[str, Any]]:
    entries = EntryRow.objects.filter(campaign_id=campaign_id).defer("reply").order_by("seq")
    seq = 0
    while rows := list(entries.filter(seq__gt=seq)[:_ENTRIES_AT_ONCE]):
        touches = defaultdict(list)
        for touch in ParticipantRow.objects.filter(entry_id__in=[row.pk for row in rows]).order_by("id"):
            before = None if touch.before is None else b64encode(touch.before).decode()
            touches[touch.entry_id].append(_data(touch, layout.Participant, before=before))
        for row in rows:
            action = None if row.action is None else unpack(row.action)
            change = None if row.state_before is None else unpack(row.state_before)
            yield _data(
                row,
                layout.Entry,
                story=json.loads(row.story),
                action=action,
                touches=touches[row.pk],
                state_change=change,
            )
        seq = rows[-1].seq
