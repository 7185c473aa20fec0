"""What a change means for each open page. All that several devices share is rendered once."""

from markupsafe import Markup

from resleeve.server.live.change import CampaignUpdate
from resleeve.server.pages import log
from resleeve.server.pages.page_request import REFETCH
from resleeve.server.pages.sheet.regions import sheet_update
from resleeve.server.pages.table.party import party_card
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services.access import CampaignAccess, Sight, as_seen, sight
from resleeve.server.services.records import Entry
from resleeve.server.services.revealing import REVELATIONS

_TURN_ORDER = ("start_fight", "next_turn", "end_fight")
_RENAMING = ("describe", "replace", "set")


def render(change: CampaignUpdate, access: CampaignAccess, view: str, language: str) -> str:
    """A view is `sheet.ID`, `table`, `character.ID` or `campaign`. The last two only refetch themselves."""
    kind, _, character_id = view.partition(".")
    entries = change.entries_for(access)
    changed = {id: as_seen(access, change.records[id]) for id in change.rewritten}
    record = changed.get(character_id)
    parts: list[Markup] = []
    if any(_reshapes(entry, kind, character_id) for entry in change.entries if _shows(entry, change, access)):
        parts.append(REFETCH)
    elif record and sight(access, record) == Sight.SHEET:
        viewer = ViewerPermissions.of(access, record)
        parts.append(sheet_update(record, viewer, language, change.seq) if kind == "sheet" else REFETCH)
    elif kind == "table":
        seen = (one for one in changed.values() if sight(access, one) >= Sight.SUMMARY)
        parts += [party_card(one, ViewerPermissions.of(access, one), language, change.seq) for one in seen]
    if kind in ("sheet", "table"):
        parts += [log.entry_html(entry, access, language) for entry in (*change.undone_for(access), *entries)]
    return "".join(parts)


def _shows(entry: Entry, change: CampaignUpdate, access: CampaignAccess) -> bool:
    """An NPC comes and goes in secret, but players' pages list those that are not hidden."""
    if access.gm or not entry.secret or entry.do in ("hide", "hand_over", *REVELATIONS):
        return True
    return entry.kind == "character" and any(not change.records[part.id].hidden for part in entry.cast)


def _reshapes(entry: Entry, kind: str, character_id: str) -> bool:
    """Whether more has changed than the figures of characters that the page already shows."""
    if entry.do in REVELATIONS:
        return True
    if entry.kind in ("campaign", "member"):
        return kind in ("table", "campaign") or entry.do == "change"
    if character_id:
        beside_sheet = entry.kind == "character" or entry.do == "replace"
        return beside_sheet and any(part.id == character_id for part in entry.cast)
    if entry.kind in ("character", "document"):
        return True
    return kind == "table" and (entry.do in (*_TURN_ORDER, *_RENAMING) or len(entry.cast) > 1)
