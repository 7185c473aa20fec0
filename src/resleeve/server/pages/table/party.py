"""A character's card on the campaign's page."""

from markupsafe import Markup

from resleeve.server.pages.sheet.layout import layout_of
from resleeve.server.pages.templating import render_macro
from resleeve.server.pages.viewer import Viewer
from resleeve.server.services.records import Record


def party_card(record: Record, viewer: Viewer, language: str, seq: int) -> Markup:
    layout = layout_of(record) if viewer.sees_summary else None
    return render_macro("table/parts.html", "card", language, viewer, record, layout, seq)
