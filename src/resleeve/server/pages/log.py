"""The shared log: its entries, filters and undo."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from markupsafe import Markup

from resleeve.core.messages import msg
from resleeve.server.pages.templating import render_macro
from resleeve.server.pages.visit import Visit, view
from resleeve.server.services import journal, undo
from resleeve.server.services.access import Seat, may_undo
from resleeve.server.services.records import Entry

PAGE = 12
_KINDS: dict[str, dict[str, Any]] = {
    "rolls": {"rolls_only": True},
    "actions": {"kinds": ("action", "undo")},
    "table": {"kinds": ("character", "campaign", "member", "document")},
}


class _Shown:
    """An entry as the key of its own HTML. Only these facts about it can differ from viewer to viewer."""

    def __init__(self, entry: Entry, seat: Seat) -> None:
        self.entry, self.campaign_id, self.undoable = entry, seat.campaign.id, may_undo(seat, entry)
        reasons = any(event.why for event in entry.events)
        self.facts = (
            self.campaign_id,
            entry.seq,
            entry.at,
            entry.undone,
            entry.secret,
            reasons,
            self.undoable,
        )

    def __hash__(self) -> int:
        return hash(self.facts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Shown) and self.facts == other.facts


@lru_cache(maxsize=512)
def _html(shown: _Shown, language: str) -> Markup:
    return render_macro("parts/log.html", "entry", language, shown.entry, shown.campaign_id, shown.undoable)


def entry_html(entry: Entry, seat: Seat, language: str) -> Markup:
    return _html(_Shown(entry, seat), language)


def listing(
    seat: Seat, language: str, character: str = "", kind: str = "", before: int | None = None
) -> Markup:
    entries = journal.log(
        seat, character=character or None, before=before, limit=PAGE, **_KINDS.get(kind, {})
    )
    older = ""
    if len(entries) == PAGE:
        query = urlencode({"character": character, "kind": kind, "before": entries[-1].seq})
        older = f"/campaigns/{seat.campaign.id}/log?{query}"
    items = [entry_html(entry, seat, language) for entry in entries]
    return render_macro("parts/log.html", "items", language, items, older, before is None)


@view("GET")
def entries(visit: Visit, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    return HttpResponse(
        listing(seat, visit.language, visit.text("character"), visit.text("kind"), visit.number("before"))
    )


@view("POST")
def undo_entry(visit: Visit, campaign_id: str, seq: int) -> HttpResponse:
    entry = undo.undo_entry(
        visit.seat(campaign_id), seq, whole_batch=bool(visit.text("batch")), key=visit.key
    )
    return visit.finished(toast=msg("page.undone") if visit.text("batch") else entry.events[0].message)
