"""The sections that a page draws, where the terminal and the PDF only list them."""

from functools import lru_cache, partial

from markupsafe import Markup

from resleeve.outline.parts import Outline
from resleeve.rules.common.character import Character
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.implants.host import Augmented
from resleeve.server.pages.hand import Hand
from resleeve.server.pages.sheet.gauge import Gauge
from resleeve.server.pages.templating import render_macro

_HERE = "/characters/-"


@lru_cache(maxsize=1024)
def _diagram(loads: tuple[tuple[str, int, int], ...], epoch: str | None, language: str) -> str:
    """It changes only with surgery, and holds nobody's text."""
    regions = {name: (used, capacity) for name, used, capacity in loads}
    return str(render_macro("sheet/body.html", "diagram", language, _HERE, regions, epoch))


def drawings(character: Character, laid_out: Outline, hand: Hand, language: str) -> dict[str, Markup]:
    """What stands in place of a section's rows, by its key, and under `top` in the sheet's head."""
    sections = {section.key: section for section in laid_out.sections}
    drawn = {}
    if "slots" in sections and isinstance(character, Augmented):
        body = character.body()
        loads = tuple((name, int(load.used), int(load.capacity)) for name, load in body.regions.items())
        drawn["slots"] = Markup(_diagram(loads, body.options.epoch, language).replace(_HERE, hand.url))
        drawn["strain"] = render_macro(
            "sheet/body.html", "energy", language, hand, Gauge.of(body), sections["strain"]
        )
    if isinstance(character, EclipseCharacter):
        sheet = laid_out.sheet
        assert isinstance(sheet, EclipseSheet)
        draw = partial(render_macro, "sheet/eclipse.html")
        drawn["top"] = draw("duo", language, character, sections["ego"], sections.get("morph"))
        drawn["sanity"] = draw(
            "sanity", language, hand, character.ego, max(0, sheet.nerve.will), sections["sanity"]
        )
        drawn["morphs"] = draw("stable", language, hand, sections["morphs"])
        drawn["backups"] = draw("timeline", language, hand, sections["backups"])
    return drawn
