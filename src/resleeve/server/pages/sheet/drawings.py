"""The sections that a page draws, where the terminal and the PDF only list them."""

from typing import Any, NamedTuple

from resleeve.rules.common.character import Character
from resleeve.rules.implants.game_interface import Augmented
from resleeve.server.pages.sheet.energy_gauge import EnergyGauge


class Drawing(NamedTuple):
    template: str
    """It is given `viewer`, `section` and `data`."""
    data: Any = None
    """All that it shows besides the section's rows. It is sent again when this compares unequal."""


def implant_drawings(character: Character) -> dict[str, Drawing]:
    """The body diagram and the energy gauge, by their sections' keys."""
    if not isinstance(character, Augmented):
        return {}
    body = character.body()
    loads = {name: (int(load.used), int(load.capacity)) for name, load in body.regions.items()}
    return {
        "slots": Drawing("sheet/body_diagram.html", (loads, body.options.epoch)),
        "strain": Drawing("sheet/energy_gauge.html", EnergyGauge.of(body)),
    }
