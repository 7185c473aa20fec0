"""What each listener gets of a change."""

import asyncio
from collections.abc import Mapping, Sequence

from resleeve.server.live.change import PAGE, CampaignUpdate, entries_after, just_written, load_change
from resleeve.server.live.feeds import Feed
from resleeve.server.services.access import UNDOABLE, CampaignAccess, confined
from resleeve.server.services.authentication import renewed
from resleeve.server.services.journal import Journal
from resleeve.server.services.records import Campaign, Entry
from resleeve.server.store import quick
from resleeve.server.store.models import CampaignRow

_BACKLOG_BYTES = 4 * 2**20


class Subscriber:
    def __init__(self, access: CampaignAccess, feed: Feed) -> None:
        self.access = access
        self.feed = feed
        self.campaign_id = access.campaign.id
        self.seen = access.campaign.seq
        self.closed = False
        self._backlog = bytearray()
        self._ready = asyncio.Event()

    def push(self, event: bytes) -> None:
        """A device that stops reading is dropped. It catches up when it comes back."""
        if len(self._backlog) > _BACKLOG_BYTES:
            self.close()
        elif event and not self.closed:
            self._backlog += event
            self._ready.set()

    def close(self) -> None:
        self.closed = True
        self._ready.set()

    async def next(self) -> bytes:
        """Empty at the end of the stream."""
        if not self.closed:
            await self._ready.wait()
        self._ready.clear()
        events, self._backlog = bytes(self._backlog), bytearray()
        return events


def latest() -> dict[str, int]:
    return dict(CampaignRow.objects.values_list("id", "seq"))


Events = dict[Subscriber, bytes | None]
"""What each is to get, or `None` if its stream must end."""


def deliveries(campaign_id: str, room: Sequence[Subscriber]) -> tuple[Events, bool]:
    """What the database holds for these subscribers, and whether there is more to read."""
    row = quick.campaign(campaign_id)
    if row is None or row.deleted:
        return dict.fromkeys(room), False
    campaign = Campaign.of(row)
    behind = {one.seen for one in room if one.seen < campaign.seq}
    changes = {seen: load_change(campaign, entries_after(campaign, seen)) for seen in behind}
    # Anyone ahead of the database has seen a state that was since replaced by an older one.
    ahead: Events = {one: None for one in room if one.seen > campaign.seq}
    return ahead | _told(room, changes), any(change.seq < campaign.seq for change in changes.values())


def straight_from(journal: Journal, room: Sequence[Subscriber]) -> Events | None:
    """What play that was just written means for these subscribers, unless any has missed something."""
    seen = journal.campaign.seq
    if any(one.seen != seen for one in room) or not _only_play([entry for entry, _ in journal.written]):
        return None
    return _told(room, {seen: just_written(journal)})


def _told(room: Sequence[Subscriber], changes: Mapping[int, CampaignUpdate]) -> Events:
    """`changes` are by the entry that they follow."""
    events: Events = {}
    moved: dict[Subscriber, tuple[CampaignAccess, int]] = {}
    for seen, change in changes.items():
        group = [one for one in room if one.seen == seen]
        accesses = _accesses(change.campaign, group, change.entries)
        for one in group:
            access = accesses.get(one.access.token_id)
            events[one] = one.feed.render(change, access) if access else None
            moved[one] = (access or one.access, change.seq)
    # Only now that nothing can fail, or a second try would skip these entries.
    for one, (access, seen) in moved.items():
        one.access, one.seen = access, seen
    return events


def _only_play(entries: Sequence[Entry]) -> bool:
    return len(entries) < PAGE and all(entry.kind in UNDOABLE for entry in entries)


def _accesses(
    campaign: Campaign, group: Sequence[Subscriber], entries: Sequence[Entry]
) -> dict[str, CampaignAccess]:
    """Play changes no member's rights. Whatever does is an entry of another kind, or concerns the owner."""
    accesses = [one.access for one in group]
    if _only_play(entries) and not any(
        confined(one) or (one.token_id and not one.member) for one in accesses
    ):
        return {
            access.token_id: CampaignAccess(campaign, access.member, access.token_id) for access in accesses
        }
    return renewed(campaign, {access.token_id for access in accesses})
