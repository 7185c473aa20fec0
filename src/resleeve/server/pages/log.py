"""The shared log: its entries, filters and undo."""

from collections.abc import Hashable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from markupsafe import Markup

from resleeve.core.messages import msg
from resleeve.server.lru_cache import LruCache
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.templating import render_macro
from resleeve.server.services import journal, revealing, undo
from resleeve.server.services.access import CampaignAccess, may_reveal, may_undo, seen_alike
from resleeve.server.services.records import Entry

PAGE = 12
_KINDS: dict[str, dict[str, Any]] = {
    "rolls": {"rolls_only": True},
    "actions": {"kinds": ("action", "undo")},
    "table": {"kinds": ("character", "campaign", "member", "document")},
}


_shown: LruCache[tuple[Hashable, str], Markup] = LruCache(2**20)


def entry_html(entry: Entry, seat: CampaignAccess, language: str) -> Markup:
    key = seen_alike(seat, entry), language
    if (html := _shown.get(key)) is None:
        html = render_macro(
            "parts/log.html",
            "entry",
            language,
            entry,
            seat.campaign.id,
            may_undo(seat, entry),
            may_reveal(seat, entry),
        )
        _shown.put(key, html, len(html))
    return html


def listing(
    seat: CampaignAccess, language: str, character: str = "", kind: str = "", before: int | None = None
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
def entries(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    return HttpResponse(
        listing(seat, visit.language, visit.text("character"), visit.text("kind"), visit.number("before"))
    )


@view("POST")
def undo_entry(visit: PageRequest, campaign_id: str, seq: int) -> HttpResponse:
    seat = visit.seat(campaign_id)
    entry = undo.undo_entry(seat, seq, key=visit.key)
    if entry.seq <= seat.campaign.seq:
        return visit.finished(toast=msg("page.already_done"))
    return visit.finished(toast=msg("page.told", events=[event.message for event in entry.events]))


@view("POST")
def reveal_entry(visit: PageRequest, campaign_id: str, seq: int) -> HttpResponse:
    revealing.reveal_entry(visit.seat(campaign_id), seq, key=visit.key)
    return visit.finished(toast=msg("page.revealed"))
