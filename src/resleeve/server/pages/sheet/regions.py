"""The live regions of a sheet. Each state is rendered once for all who see it alike."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import get_args

from markupsafe import Markup

from resleeve.outline import outline
from resleeve.outline.parts import Offer, Outline, Row, Tab
from resleeve.server.pages.hand import Hand
from resleeve.server.pages.sheet.drawings import drawings
from resleeve.server.pages.templating import region, render_macro
from resleeve.server.services.records import Record

TABS: tuple[Tab, ...] = get_args(Tab)


# An action's reply and the live streams ask for the new state at the same moment. One works, the other waits.
_TURNS = [threading.RLock() for _ in range(64)]


def _turn(record: Record) -> AbstractContextManager[bool]:
    return _TURNS[hash(record.id) % len(_TURNS)]


@lru_cache(maxsize=32)
def _outline(record: Record) -> Outline:
    return outline(record.character)


def outline_of(record: Record) -> Outline:
    with _turn(record):
        return _outline(record)


def rows_of(record: Record) -> Iterator[Row]:
    return (row for section in outline_of(record).sections for row in section.rows)


def offers_for(record: Record, key: str) -> list[Offer]:
    """What can be done with the figure that has this key."""
    return next((list(row.offers) for row in rows_of(record) if key and row.key == key and row.offers), [])


@lru_cache(maxsize=32)
def _contents(record: Record, hand: Hand, language: str) -> Mapping[str, Markup]:
    laid_out = outline_of(record)
    drawn = drawings(record.character, laid_out, hand, language)
    contents = {
        "top": render_macro("sheet/parts.html", "top", language, hand, record, laid_out, drawn.get("top")),
        "waiting": render_macro("parts/outline.html", "pending", language, hand, laid_out.pending),
    }
    for tab in TABS:
        sections = [section for section in laid_out.sections if section.tab == tab]
        contents[tab] = render_macro("sheet/parts.html", "panel", language, hand, sections, drawn)
    return contents


def regions(record: Record, hand: Hand, language: str, seq: int) -> dict[str, Markup]:
    with _turn(record):
        contents = _contents(record, hand, language)
    classes = {"top": "stack sheet-top", "waiting": "waiting stack tight"}
    return {
        name: region(f"sheet-{name}", classes.get(name, "sections"), seq, content)
        for name, content in contents.items()
    }


def sheet_regions(record: Record, hand: Hand, language: str, seq: int) -> Markup:
    return Markup("").join(regions(record, hand, language, seq).values())
