"""What each listener gets of a change."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from resleeve.server.live.change import PAGE, entries_after, load_change
from resleeve.server.live.feeds import Feed
from resleeve.server.services.access import UNDOABLE, Seat, confined
from resleeve.server.services.records import Campaign, Entry
from resleeve.server.services.seats import renewed
from resleeve.server.store import quick
from resleeve.server.store.models import CampaignRow

_BACKLOG_BYTES = 4 * 2**20


class Subscriber:
    def __init__(self, seat: Seat, feed: Feed) -> None:
        self.seat = seat
        self.feed = feed
        self.campaign_id = seat.campaign.id
        self.seen = seat.campaign.seq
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


def deliveries(campaign_id: str, room: Sequence[Subscriber]) -> tuple[dict[Subscriber, bytes | None], bool]:
    """Each subscriber's events, or `None` if its stream must end; and whether there is more to read."""
    row = quick.campaign(campaign_id)
    if row is None or row.deleted:
        return dict.fromkeys(room), False
    campaign = Campaign.of(row)
    # Anyone ahead of the database has seen a state that was since replaced by an older one.
    events: dict[Subscriber, bytes | None] = {one: None for one in room if one.seen > campaign.seq}
    moved: dict[Subscriber, tuple[Seat, int]] = {}
    for seen in {one.seen for one in room if one.seen < campaign.seq}:
        group = [one for one in room if one.seen == seen]
        entries = entries_after(campaign, seen)
        change = load_change(campaign, entries)
        seats = _seats(campaign, group, entries)
        for one in group:
            seat = seats.get(one.seat.token_id)
            events[one] = one.feed.render(change, seat) if seat else None
            moved[one] = (seat or one.seat, change.seq)
    # Only now that nothing can fail, or a second try would skip these entries.
    for one, (seat, seen) in moved.items():
        one.seat, one.seen = seat, seen
    return events, any(seen < campaign.seq for _, seen in moved.values())


def _seats(campaign: Campaign, group: Sequence[Subscriber], entries: Sequence[Entry]) -> dict[str, Seat]:
    """Play changes no member's rights. Whatever does is an entry of another kind, or concerns the owner."""
    seats = [one.seat for one in group]
    only_play = len(entries) < PAGE and all(entry.kind in UNDOABLE for entry in entries)
    if only_play and not any(confined(seat) or (seat.token_id and not seat.member) for seat in seats):
        return {seat.token_id: replace(seat, campaign=campaign) for seat in seats}
    return renewed(campaign, {seat.token_id for seat in seats})
