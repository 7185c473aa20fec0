"""How many successes a Phase Six action can tell apart."""

from typing import Any

from resleeve.rules.common.action import Action
from resleeve.rules.phasesix.actions.health import Heal
from resleeve.rules.phasesix.character import PhaseSixCharacter

_ONLY_TOLD = {"check", "cast", "roll_dice"}
_PASS_OR_FAIL = {"activate", "install", "remove", "buy_implant"}


def enough_successes(me: PhaseSixCharacter, action: Action[Any]) -> int | None:
    """More than these change nothing for the character."""
    if action.do in _ONLY_TOLD:
        return 0
    if action.do in _PASS_OR_FAIL:
        return 1
    if isinstance(action, Heal) and action.amount is not None:
        return max(1, me.dying)
    if isinstance(action, Heal) and me.options.first_aid == "heals":
        return max(1, me.dying, 2 * me.wounds - 1)
    if action.do in ("rest", "downtime"):
        return max(1, me.dying, (2 if action.do == "downtime" else 1) * me.wounds, me.spent.get("arcana", 0))
    return None
