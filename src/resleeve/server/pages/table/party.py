"""A character at a glance."""

from functools import lru_cache

from markupsafe import Markup

from resleeve.server.pages.hand import Hand
from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.templating import region, render_macro
from resleeve.server.services.access import Sight
from resleeve.server.services.records import Record


@lru_cache(maxsize=16)
def _content(record: Record, hand: Hand, language: str) -> Markup:
    laid_out = layout_of(record) if hand.sight >= Sight.SUMMARY else None
    return render_macro(
        "table/parts.html", "card", language, hand, record, laid_out, hand.sight == Sight.SHEET
    )


def party_card(record: Record, hand: Hand, language: str, seq: int) -> Markup:
    return region(f"card-{record.id}", "card", seq, _content(record, hand, language))
