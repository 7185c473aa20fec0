"""The sections that a page draws, where the terminal and the PDF only list them."""

from functools import lru_cache

from markupsafe import Markup

from resleeve.outline.parts import Section
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.implants.host import Augmented
from resleeve.server.pages.sheet.gauge import EnergyGauge
from resleeve.server.pages.sheet.layout import Layout
from resleeve.server.pages.templating import render_macro
from resleeve.server.pages.viewer_permissions import ViewerPermissions
from resleeve.server.services.records import Record

OF_THE_BODY = ("slots", "strain")
"""These show more of the body than their rows say."""
_LISTS = {"morphs": "stable", "backups": "timeline"}
SECTIONS = (*OF_THE_BODY, "sanity", *_LISTS)
_ECLIPSE = "sheet/eclipse.html"
_HERE = "/characters/-"


@lru_cache(maxsize=1024)
def _diagram(loads: tuple[tuple[str, int, int], ...], epoch: str | None, language: str) -> str:
    """It changes only with surgery, and holds nobody's text."""
    regions = {name: (used, capacity) for name, used, capacity in loads}
    return str(render_macro("sheet/body.html", "diagram", language, _HERE, regions, epoch))


def for_head(layout: Layout, language: str) -> Markup | None:
    if not (layout.sections and isinstance(layout.character, EclipseCharacter)):
        return None
    sections = {section.key: section for section in layout.sections}
    return render_macro(_ECLIPSE, "duo", language, layout.character, sections["ego"], sections.get("morph"))


def for_section(section: Section, record: Record, viewer: ViewerPermissions, language: str) -> Markup | None:
    """What stands in place of its rows."""
    me, key = record.character, section.key
    if key == "slots" and isinstance(me, Augmented):
        body = me.body()
        loads = tuple((name, int(load.used), int(load.capacity)) for name, load in body.regions.items())
        return Markup(_diagram(loads, body.options.epoch, language).replace(_HERE, viewer.url))
    if key == "strain" and isinstance(me, Augmented):
        return render_macro("sheet/body.html", "energy", language, viewer, EnergyGauge.of(me.body()), section)
    if key == "sanity" and isinstance(sheet := record.sheet, EclipseSheet):
        limit = max(0, sheet.nerve.will)
        return render_macro(_ECLIPSE, "sanity", language, viewer, sheet.character.ego, limit, section)
    return render_macro(_ECLIPSE, _LISTS[key], language, viewer, section) if key in _LISTS else None
