"""The live regions of a sheet: all of them, or just the sections that a change has altered."""

from collections.abc import Collection
from typing import get_args

from markupsafe import Markup

from resleeve.outline.parts import Tab
from resleeve.server.pages.sheet.layout import Layout, layout_of
from resleeve.server.pages.templating import render_macro
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services.records import Record

TABS: tuple[Tab, ...] = get_args(Tab)
_NAMES = ("top", "waiting", *TABS)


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
    return render_macro("sheet/macros.html", "update", language, layout, seq, changed)


def _region(
    name: str, keys: Collection[str], record: Record, layout: Layout, viewer: Viewer, language: str, seq: int
) -> Markup:
    """A section whose key is not among `keys` is only named, and the page keeps its own copy."""
    return render_macro("sheet/macros.html", "region", language, name, keys, viewer, record, layout, seq)
