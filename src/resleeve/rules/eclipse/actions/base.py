"""The base class of the Eclipse Phase actions, and helpers that several of them use."""

from collections.abc import Sequence
from typing import TypeVar

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.rules.common.action import Action, ActionState
from resleeve.rules.common.waiting import position, without
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.state import HELPLESS, REELING

Play = ActionState[EclipseCharacter]
"""The state of a running Eclipse Phase action."""
T = TypeVar("T", bound=Model)


class _GurpsAction(Action[EclipseCharacter]):
    area = "gurps"


class _GurpsPlayAction(_GurpsAction):
    """Labels are looked up in each base's wording area, so these two bases add those of standard GURPS."""

    area = "gurps_play"


class EclipseAction(_GurpsPlayAction):
    area = "eclipse"


def pop_waiting(items: Sequence[T], number: int, seen: str | None) -> tuple[T, tuple[T, ...]]:
    """Splits a list of waiting attacks or rolls into the picked one and the rest."""
    index = position(items, number, seen, msg("eclipse.refused.nothing_waits"))
    return items[index], without(items, index)


def manoeuvre(state: Play, turns: int = 1, *, able: bool = True) -> None:
    """Spends `turns` turns of a fight, ending any aim or stance. With `able` it refuses the stunned."""
    if able and (condition := state.me.suffers(*HELPLESS, *REELING)):
        state.forbid(msg("eclipse_fight.refused.unable", condition=condition.label), strictly=True)
    if fight := state.me.fight:
        if fight.busy:
            raise Refused(msg("eclipse_fight.refused.busy"))
        state.change(
            fight=fight.replace(turn=max(1, fight.turn), busy=turns, next_shock=0, aimed=0, stance="normal")
        )
