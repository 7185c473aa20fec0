"""The live regions of a sheet: all of them, or just the sections that a change has altered."""

from collections.abc import Collection
from functools import partial
from typing import get_args

from markupsafe import Markup

from resleeve.outline.parts import Section, Tab
from resleeve.server.lru_cache import LruCache
from resleeve.server.pages.plugin.game_pages import Drawing
from resleeve.server.pages.sheet.layout import Layout, layout_of
from resleeve.server.pages.templating import render_macro
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services.records import Record

TABS: tuple[Tab, ...] = get_args(Tab)
_NAMES = ("top", "waiting", "options", "usual", *TABS)
_MACROS = "sheet/macros.html"
_cards: LruCache[tuple[Viewer, str, str], tuple[object, Markup]] = LruCache(16 * 2**20)
"""Each section's latest HTML, with what it was rendered from, by viewer, language and the section's key."""


def regions(record: Record, viewer: Viewer, language: str, seq: int) -> dict[str, Markup]:
    layout = layout_of(record)
    keys = {section.key for section in layout.sections}
    return {name: _region(name, keys, record, layout, viewer, language, seq) for name in _NAMES}


def sheet_update(record: Record, viewer: Viewer, language: str, seq: int) -> Markup:
    """What has changed since the layout before. A page that shows a third state fetches itself again."""
    layout = layout_of(record)
    if not (delta := layout.delta):
        return Markup().join(regions(record, viewer, language, seq).values())
    names = (name for name in _NAMES if name in delta.regions)
    changed = [_region(name, delta.sections, record, layout, viewer, language, seq) for name in names]
    return render_macro(_MACROS, "update", language, layout, seq, changed)


def _region(
    name: str, keys: Collection[str], record: Record, layout: Layout, viewer: Viewer, language: str, seq: int
) -> Markup:
    """A section whose key is not among `keys` is only named, and the page keeps its own copy."""
    card = partial(_card, viewer, language)
    return render_macro(_MACROS, "region", language, name, keys, card, viewer, record, layout, seq)


def _card(viewer: Viewer, language: str, section: Section, drawing: Drawing | None) -> Markup:
    key, content = (viewer, language, section.key), (section, drawing)
    if (kept := _cards.get(key)) and kept[0] == content:
        return kept[1]
    html = render_macro(_MACROS, "section_card", language, viewer, section, drawing)
    _cards.put(key, (content, html), len(html))
    return html
