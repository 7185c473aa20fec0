"""The planner's whole answer to a wish."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from resleeve.advice.loadout.drawbacks import Drawback
from resleeve.advice.loadout.plan_request import Wish
from resleeve.advice.loadout.planner import SECONDS, Loadout, Operation, Planner
from resleeve.advice.loadout.sensitivity import Sensitivity, survey, why_nothing_fits
from resleeve.core.errors import Refused
from resleeve.core.model import Number
from resleeve.rules.common.character import Character
from resleeve.rules.implants.game_interface import Augmented
from resleeve.rules.implants.implant import CatalogueImplant


@dataclass(frozen=True)
class Plan:
    best: Loadout
    operations: Sequence[Operation]
    """The best loadout's implants, in a safe order."""
    losses: Sequence[Drawback]
    budget: Number | None
    around: Sensitivity | None

    def report(self) -> dict[str, Any]:
        """For `resleeve.text.plain`."""
        implants = [operation.report() for operation in self.operations]
        around = self.around.report() if self.around else {}
        losses = {change.name: change.report() for change in self.losses}
        return {**self.best.report(), "implants": implants, "losses": losses, "budget": self.budget, **around}


def plan(
    character: Character,
    catalogue: Sequence[CatalogueImplant],
    wish: Wish,
    *,
    compare: bool = False,
    seconds_allowed: float = SECONDS,
) -> Plan:
    """Raises `Refused`, with the reason, if no loadout is legal or none is proved best in time."""
    assert isinstance(character, Augmented)
    planner = Planner(character, catalogue, wish, seconds_allowed)
    best = planner.best(planner.task)
    if best is None:
        raise Refused(why_nothing_fits(planner))
    operations, around = planner.operations(best), survey(planner, best) if compare else None
    return Plan(best, operations, planner.losses(best), planner.task.budget, around)
