"""A character at a glance."""

from markupsafe import Markup

from resleeve.server.pages.sheet.layout import Layout, layout_of
from resleeve.server.pages.sheet.regions import rendered_once
from resleeve.server.pages.templating import region, render_macro
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services.access import Sight
from resleeve.server.services.records import Record


def party_card(record: Record, viewer: ViewerPermissions, language: str, seq: int) -> Markup:
    if viewer.sight >= Sight.SUMMARY:
        content = rendered_once(_content, record, layout_of(record), viewer, language)
    else:
        content = _content(record, None, viewer, language)
    return region(f"card-{record.id}", "card", seq, content)


def _content(record: Record, layout: Layout | None, viewer: ViewerPermissions, language: str) -> Markup:
    return render_macro(
        "table/parts.html", "card", language, viewer, record, layout, viewer.sight == Sight.SHEET
    )
