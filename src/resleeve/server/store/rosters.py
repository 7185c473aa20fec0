"""Each campaign's members, tokens and record of links, kept in a file beside the SQLite database.

A backup or an export holds whoever had access when it was made. The roster is today's access, and it outlasts
a damaged database.
"""

import json
import logging
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from resleeve.core.errors import ResleeveError
from resleeve.formats import files
from resleeve.server.config import config
from resleeve.server.store.models import (
    ARRIVING,
    LINKS,
    CampaignRow,
    CharacterRow,
    DocumentRow,
    MemberRow,
    TokenRow,
)
from resleeve.server.store.transactions import explained, is_sqlite, snapshot

Roster = dict[str, Any]
_saving = threading.Lock()
_log = logging.getLogger(__name__)


def _path(campaign_id: str) -> Path:
    return config().data / "access" / f"{campaign_id}.json"


def current(campaign_id: str) -> Roster:
    """The roster as the database has it."""
    links = DocumentRow.objects.filter(campaign_id=campaign_id, kind=LINKS)
    with snapshot():
        return {
            "seq": CampaignRow.objects.get(pk=campaign_id).seq,
            "members": list(MemberRow.objects.filter(campaign_id=campaign_id).values()),
            "tokens": list(TokenRow.objects.filter(member__campaign_id=campaign_id).values()),
            "links": list(links.values("kind", "key", "shared", "revision", "content")),
        }


def save(campaign_id: str) -> None:
    """Call it outside a transaction. A failure is only logged, since the database has the change."""
    if not is_sqlite():
        return
    try:
        with _saving, explained(), files.explained(path := _path(campaign_id)):
            path.parent.mkdir(mode=0o700, exist_ok=True)
            files.write_atomically(path, json.dumps(current(campaign_id), default=datetime.isoformat))
    except ResleeveError as error:
        _log.error("the list of members was not saved: %s", error)


def saved(campaign_id: str) -> Roster | None:
    with suppress(OSError, ValueError):
        roster: Roster = json.loads(_path(campaign_id).read_bytes())
        return roster
    return None


def campaign_ids() -> list[str]:
    """Of the database's campaigns, without those that are still being imported."""
    return list(CampaignRow.objects.exclude(seq=ARRIVING).values_list("id", flat=True))


def apply(campaign_id: str, roster: Roster) -> None:
    """Gives the campaign the roster's access. Call it inside a transaction."""
    MemberRow.objects.bulk_create(
        (MemberRow(**member) for member in roster["members"]),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["role", "removed"],
    )
    CharacterRow.objects.filter(campaign_id=campaign_id, owner__removed=True).update(owner=None)
    TokenRow.objects.filter(member_id__in=[member["id"] for member in roster["members"]]).delete()
    TokenRow.objects.bulk_create(TokenRow(**token) for token in roster["tokens"])
    DocumentRow.objects.filter(campaign_id=campaign_id, kind=LINKS).delete()
    DocumentRow.objects.bulk_create(DocumentRow(**one, campaign_id=campaign_id) for one in roster["links"])
