"""What has happened in a campaign since some entry, loaded once for everyone who listens."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from resleeve.core.lazy import cached_property
from resleeve.server.services.access import CampaignAccess, view_of
from resleeve.server.services.journal import Journal, entries_of
from resleeve.server.services.namesakes import with_number
from resleeve.server.services.records import Campaign, Entry, Record
from resleeve.server.store import quick

PAGE = 200


@dataclass(frozen=True)
class CampaignUpdate:
    """Nothing in it is filtered. Use `entries_for`, and ask `access.sight` about each record."""

    campaign: Campaign
    entries: tuple[Entry, ...]
    """Oldest first, and never empty."""
    records: Mapping[str, Record]
    """Every character in those entries as it is now, deleted and hidden ones too."""
    undone: tuple[Entry, ...] = ()
    """The earlier entries that these have taken back."""
    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    """For a renderer to keep what several subscribers share."""

    @property
    def seq(self) -> int:
        return self.entries[-1].seq

    @cached_property
    def rewritten(self) -> frozenset[str]:
        """The characters whose document has changed."""
        return frozenset(part.id for entry in self.entries for part in entry.cast if part.changed)

    def entries_for(self, access: CampaignAccess) -> list[Entry]:
        return [view for entry in self.entries if (view := view_of(access, entry))]

    def undone_for(self, access: CampaignAccess) -> list[Entry]:
        return [view for entry in self.undone if (view := view_of(access, entry))]


def entries_after(campaign: Campaign, seq: int) -> tuple[Entry, ...]:
    """A page of them, as far as the campaign had come when it was read."""
    return tuple(Entry.of(row) for row in quick.entries_between(campaign.id, seq, campaign.seq, PAGE))


def load_change(campaign: Campaign, entries: tuple[Entry, ...]) -> CampaignUpdate:
    ids = {part.id for entry in entries for part in entry.cast}
    undone = [entry.undoes for entry in entries if entry.undoes]
    undone_rows = entries_of(campaign.id).filter(seq__in=undone) if undone else ()
    records = {row.id: with_number(Record.of(row, campaign), campaign.id) for row in quick.characters(ids)}
    return CampaignUpdate(campaign, entries, records, tuple(Entry.of(row) for row in undone_rows))


def just_written(journal: Journal) -> CampaignUpdate:
    """Needs no query. It is whole only for entries that take nothing back and hide nothing."""
    return CampaignUpdate(
        replace(journal.campaign, seq=journal.seq),
        tuple(entry for entry, _ in journal.written),
        {touch.record.id: touch.record for _, touches in journal.written for touch in touches},
    )
