"""The body diagram and the energy gauge. The terminal and the PDF only list these sections."""

from dataclasses import dataclass

from resleeve.rules.common.character import Character
from resleeve.rules.implants.body import DISCHARGE_FROM, Body
from resleeve.rules.implants.game_interface import Augmented
from resleeve.server.pages.plugin.game_pages import Drawing

WIDTH = 320


@dataclass(frozen=True)
class EnergyGauge:
    """The figures and coordinates of the gauge."""

    balance: int
    lowest: int
    highest: int
    """The least and the most that switching the working implants can make of the balance."""

    @staticmethod
    def of(body: Body) -> "EnergyGauge":
        switchable = (i for i in body.implants if i.activation == "active" and i.state != "failed")
        swings = [implant.energy if implant.running else -implant.energy for implant in switchable]
        balance = int(body.energy)
        down, up = sum(swing for swing in swings if swing < 0), sum(swing for swing in swings if swing > 0)
        return EnergyGauge(balance, balance + down, balance + up)

    @property
    def zone(self) -> str:
        return "deficit" if self.balance < 0 else "discharge" if self.balance >= DISCHARGE_FROM else "safe"

    def x(self, balance: float) -> float:
        start, end = min(-8, self.lowest - 2), max(DISCHARGE_FROM + 7, self.highest + 2)
        return round((balance - start) / (end - start) * WIDTH, 1)

    @property
    def zones(self) -> list[tuple[str, float, float]]:
        """Each with its left edge and its width."""
        low, high = self.x(-0.5), self.x(DISCHARGE_FROM - 0.5)
        return [
            ("deficit", 0, low),
            ("safe", low, round(high - low, 1)),
            ("discharge", high, round(WIDTH - high, 1)),
        ]


def implant_drawings(character: Character) -> dict[str, Drawing]:
    """By their sections' keys. A character who cannot have implants has none."""
    if not isinstance(character, Augmented):
        return {}
    body = character.body()
    loads = {name: (int(load.used), int(load.capacity)) for name, load in body.regions.items()}
    return {
        "slots": Drawing("sheet/body_diagram.html", (loads, body.options.epoch)),
        "strain": Drawing("sheet/energy_gauge.html", EnergyGauge.of(body)),
    }
