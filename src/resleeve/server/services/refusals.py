"""A request that was refused and is sent again is refused again, even if it would be allowed by now."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from resleeve.core.errors import Refused
from resleeve.core.messages import Message
from resleeve.server.errors import status_of
from resleeve.server.services.access import CampaignAccess
from resleeve.server.store import queries
from resleeve.server.store.models import RefusalRow
from resleeve.server.store.serialization import as_text, digest
from resleeve.server.store.transactions import atomic

_KEPT = timedelta(days=7)


@contextmanager
def remembered(access: CampaignAccess, key: str | None, request: str) -> Iterator[None]:
    """`request` tells requests apart, so that a corrected one can bring the same key."""
    if not key:
        yield
        return
    # With the role in it, a former GM is not told again what only a GM may read.
    scoped = digest(as_text([access.campaign.id, access.member_id, access.role, key, request]))
    if earlier := queries.refusal(scoped):
        raise Refused(Message.from_json(json.loads(earlier.message)))
    try:
        yield
    except Refused as refusal:
        if status_of(refusal) == 409:
            row = RefusalRow(key=scoped, message=as_text(refusal.message))
            with atomic():
                RefusalRow.objects.filter(created__lt=timezone.now() - _KEPT).delete()
                RefusalRow.objects.bulk_create([row], ignore_conflicts=True)
        raise
