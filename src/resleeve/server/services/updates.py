"""What has changed in a campaign since some entry, loaded once for all of its live streams."""

from collections.abc import Mapping
from dataclasses import dataclass

from resleeve.core.lazy import cached_property
from resleeve.server.errors import not_found
from resleeve.server.services.access import CampaignAccess, view_of
from resleeve.server.services.authentication import checked_id
from resleeve.server.services.log import entries_of
from resleeve.server.services.namesakes import numbered, read_character, summaries
from resleeve.server.services.records import Campaign, CharacterSummary, Entry, Record
from resleeve.server.store import queries
from resleeve.server.store.models import CampaignRow, CharacterRow

PAGE = 200


@dataclass(frozen=True)
class CampaignUpdate:
    """New journal entries and their characters, unfiltered. Use `entries_for` and `access.sight`."""

    campaign: Campaign
    entries: tuple[Entry, ...]
    """Oldest first, and never empty."""
    records: Mapping[str, Record]
    """Every character in those entries as it is now, deleted and hidden ones too."""
    undone: tuple[Entry, ...] = ()
    """The earlier entries that these have taken back."""

    @property
    def seq(self) -> int:
        return self.entries[-1].seq

    @cached_property
    def rewritten(self) -> frozenset[str]:
        """The characters whose document has changed."""
        return frozenset(part.id for entry in self.entries for part in entry.cast if part.changed)

    @property
    def changes_table(self) -> bool:
        """Whether the table's own state has changed, such as the turn or the clock."""
        return any(entry.changes_table for entry in self.entries)

    @cached_property
    def characters(self) -> list[CharacterSummary]:
        """All of the campaign's, hidden ones too."""
        return numbered(summaries(CharacterRow.objects.filter(campaign_id=self.campaign.id, deleted=False)))

    def entries_for(self, access: CampaignAccess) -> list[Entry]:
        return [view for entry in self.entries if (view := view_of(access, entry))]

    def undone_for(self, access: CampaignAccess) -> list[Entry]:
        return [view for entry in self.undone if (view := view_of(access, entry))]


def entries_after(campaign: Campaign, seq: int) -> tuple[Entry, ...]:
    """The next page of entries, up to `campaign.seq`."""
    return tuple(map(Entry.of, queries.entries_between(campaign.id, seq, campaign.seq, PAGE)))


def update_after(campaign: Campaign, seq: int) -> CampaignUpdate:
    entries = entries_after(campaign, seq)
    ids = {part.id for entry in entries for part in entry.cast}
    undone = [entry.undoes for entry in entries if entry.undoes]
    undone_rows = entries_of(campaign.id).filter(seq__in=undone) if undone else ()
    records = {id: read_character(id)[0] for id in ids}
    return CampaignUpdate(campaign, entries, records, tuple(Entry.of(row) for row in undone_rows))


def current_campaign(campaign_id: str) -> Campaign | None:
    """The campaign as it is now, or `None` if it has been deleted."""
    row = queries.campaign(campaign_id)
    return Campaign.of(row) if row and not row.deleted else None


def latest_seqs() -> dict[str, int]:
    """The number of each campaign's newest entry."""
    return dict(CampaignRow.objects.values_list("id", "seq"))


def campaign_id_of(character_id: str) -> str:
    """For the request queue. It checks no permission, so the result must not reach a reply."""
    rows = CharacterRow.objects.filter(pk=checked_id(character_id))
    if not (found := rows.values_list("campaign_id", flat=True).first()):
        raise not_found()
    return found
