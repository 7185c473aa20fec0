"""The shared log: its entries, filters and undo."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from markupsafe import Markup

from resleeve.core.messages import Message, msg
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.templating import render_macro
from resleeve.server.services import revealing, undo
from resleeve.server.services.access import CampaignAccess, may_reveal, may_undo
from resleeve.server.services.log import latest_entries
from resleeve.server.services.records import Entry

PAGE = 12
_KINDS: dict[str, dict[str, Any]] = {
    "rolls": {"rolls_only": True},
    "actions": {"kinds": ("action", "undo")},
    "table": {"kinds": ("character", "campaign", "member", "document")},
}


def entry_html(entry: Entry, access: CampaignAccess, language: str) -> Markup:
    if entry.silent:
        return Markup()
    permitted = may_undo(access, entry), may_reveal(access, entry)
    if not access.gm and entry.cast and entry.cast[0].npc:  # What goes well for a foe is no good news.
        entry = replace(entry, events=tuple(replace(event, tone="plain") for event in entry.events))
    return render_macro("macros/log.html", "entry", language, entry, access.campaign.id, *permitted)


def toast(entry: Entry, *, repeated: bool = False) -> Message | None:
    """An entry's events in one line, for whoever caused it. `repeated`: they had sent this before."""
    lines = [msg("page.already_done")] * repeated + [event.message for event in entry.events]
    return msg("page.told", events=lines) if lines else None


def listing(
    access: CampaignAccess, language: str, character: str = "", kind: str = "", before: int | None = None
) -> Markup:
    """The entries before the one numbered `before`, newest first, and a button for older ones."""
    entries = latest_entries(
        access, character=character or None, before=before, limit=PAGE, **_KINDS.get(kind, {})
    )
    older = ""
    if len(entries) == PAGE:
        query = urlencode({"character": character, "kind": kind, "before": entries[-1].seq})
        older = f"/campaigns/{access.campaign.id}/log?{query}"
    items = [entry_html(entry, access, language) for entry in entries]
    return render_macro("macros/log.html", "items", language, items, older, before is None)


@view("GET")
def entries(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    filters = request.text("character"), request.text("kind"), request.number("before")
    return HttpResponse(listing(access, request.language, *filters))


@view("POST")
def undo_entry(request: PageRequest, campaign_id: str, seq: int) -> HttpResponse:
    access = request.access(campaign_id)
    entry = undo.undo_entry(access, seq, key=request.key)
    return request.close_dialog(
        toast=msg("page.already_done") if entry.seq <= access.campaign.seq else toast(entry)
    )


@view("POST")
def reveal_entry(request: PageRequest, campaign_id: str, seq: int) -> HttpResponse:
    revealing.reveal_entry(request.access(campaign_id), seq, key=request.key)
    return request.close_dialog(toast=msg("page.revealed"))
