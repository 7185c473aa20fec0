"""The live regions of a sheet: whole, or as a delta that holds only the sections that a change has altered.

Either is rendered once for all who see it alike.
"""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import TypeVar, cast, get_args

from markupsafe import Markup, escape

from resleeve.outline.parts import Section, Tab
from resleeve.server.lru_cache import LruCache
from resleeve.server.pages.sheet import drawings
from resleeve.server.pages.sheet.layout import Layout, layout_of
from resleeve.server.pages.templating import region, render_macro
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services.records import Record

T = TypeVar("T")
TABS: tuple[Tab, ...] = get_args(Tab)
_CLASSES = {"top": "stack sheet-top", "waiting": "waiting stack tight"}
_PARTS = "sheet/parts.html"
_rendered: LruCache[Hashable, object] = LruCache(32)


def regions(record: Record, viewer: ViewerPermissions, language: str, seq: int) -> dict[str, Markup]:
    layout = layout_of(record)
    contents = rendered_once(_whole, record, layout, viewer, language)
    return {name: _region(name, content, seq, layout) for name, content in contents.items()}


def sheet_update(record: Record, viewer: ViewerPermissions, language: str, seq: int) -> Markup:
    """A page that is not in the state on which the delta builds fetches itself again."""
    layout = layout_of(record)
    if layout.step is None:
        return Markup("".join(regions(record, viewer, language, seq).values()))
    contents = rendered_once(_delta, record, layout, viewer, language)
    changed = "".join([_region(name, content, seq, layout) for name, content in contents.items()])
    step = f'data-from="{layout.step.earlier}" data-to="{layout.state}" data-seq="{seq}"'
    return Markup(f"<div data-refetch {step}>{changed}</div>")


def rendered_once(
    render: Callable[[Record, Layout, ViewerPermissions, str], T],
    record: Record,
    layout: Layout,
    viewer: ViewerPermissions,
    language: str,
) -> T:
    """The record is no part of the key, since that would keep its sheet from the garbage collector."""
    key = (render, layout, viewer, language, record.npc, record.hidden, record.portrait, record.namesake)
    if (found := _rendered.get(key)) is None:
        _rendered.put(key, found := render(record, layout, viewer, language), 1)
    return cast(T, found)


def _region(name: str, content: Markup, seq: int, layout: Layout) -> Markup:
    return region(f"sheet-{name}", _CLASSES.get(name, "sections"), seq, content, layout.state)


def _whole(record: Record, layout: Layout, viewer: ViewerPermissions, language: str) -> Mapping[str, Markup]:
    keys = {section.key for section in layout.sections}
    panels = {str(tab): _panel(tab, keys, record, layout, viewer, language) for tab in TABS}
    return _head(record, layout, viewer, language) | panels


def _delta(record: Record, layout: Layout, viewer: ViewerPermissions, language: str) -> Mapping[str, Markup]:
    assert layout.step
    of_the_body = (one for one in layout.sections if one.key in drawings.OF_THE_BODY)
    changed = [*layout.step.changed, *(() if layout.step.same_body else of_the_body)]
    keys, tabs = {section.key for section in changed}, {section.tab for section in changed}
    panels = {str(tab): _panel(tab, keys, record, layout, viewer, language) for tab in TABS if tab in tabs}
    return panels if layout.step.slight else _head(record, layout, viewer, language) | panels


def _head(record: Record, layout: Layout, viewer: ViewerPermissions, language: str) -> dict[str, Markup]:
    drawn = drawings.for_head(layout, language)
    return {
        "top": render_macro(_PARTS, "top", language, viewer, record, layout, drawn),
        "waiting": render_macro("parts/outline.html", "pending", language, viewer, layout.pending),
    }


def _panel(
    tab: Tab, keys: Collection[str], record: Record, layout: Layout, viewer: ViewerPermissions, language: str
) -> Markup:
    """The sections without one of these keys are only named, and the page keeps its own."""
    parts = []
    for section in layout.sections:
        if section.tab != tab or not _shows(section, viewer):
            continue
        if section.key in keys:
            drawn = drawings.for_section(section, record, viewer, language)
            parts.append(str(render_macro(_PARTS, "section_card", language, viewer, section, drawn)))
        else:
            parts.append(f'<i data-same="{escape(section.key)}"></i>')
    return Markup("".join(parts)) or render_macro(_PARTS, "empty_panel", language)


def _shows(section: Section, viewer: ViewerPermissions) -> bool:
    return bool(section.rows or section.key in drawings.SECTIONS or viewer.allowed(section.buttons))
