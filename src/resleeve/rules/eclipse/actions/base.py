"""What the actions share."""

from collections.abc import Sequence
from typing import TypeVar

from resleeve.core import limits
from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.core.model import Model
from resleeve.rules.common.action import Action, ActionState, Result
from resleeve.rules.common.waiting import position, without
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, MOST_ROWS
from resleeve.rules.eclipse.play_state import HELPLESS, REELING

Play = ActionState[EclipseCharacter]
T = TypeVar("T", bound=Model)


class _GurpsAction(Action[EclipseCharacter]):
    area = "gurps"


class _TableAction(_GurpsAction):
    """Labels are looked up along an action's bases, so these two lend it the words of standard GURPS."""

    area = "gurps_play"


class EclipseAction(_TableAction):
    area = "eclipse"


def perform(state: Play, action: Action[EclipseCharacter]) -> Result | None:
    result = action.run(state)
    _require_storable(state.me)
    return result


def _require_storable(me: EclipseCharacter) -> None:
    """Sums of accepted figures can outgrow what a file may hold."""
    ego = me.ego
    figures = [ego.stress, ego.derangement, ego.owed_points, *(getattr(ego, id) for id in EGO_COSTS)]
    figures += [n for morph in me.morphs for n in (morph.injury, morph.fatigue, morph.owed_points, morph.ht)]
    figures += [me.fight.turn, me.fight.busy] if me.fight else []
    rows = [ego.skills, ego.traits, me.equipment, *(r for m in me.morphs for r in (m.traits, m.equipment))]
    for found, limit in (
        (figures, limits.FIGURE),
        ((me.credits, ego.unspent_points, ego.forfeited_points), limits.AMOUNT),
        (map(len, rows), MOST_ROWS),
    ):
        if any(abs(figure) > limit for figure in found):
            raise Refused(msg("eclipse.refused.limit", limit=limit))


def waiting(items: Sequence[T], number: int, seen: str | None) -> tuple[T, tuple[T, ...]]:
    """One of the things that wait for an answer, and the rest."""
    index = position(items, number, seen, msg("eclipse.refused.nothing_waits"))
    return items[index], without(items, index)


def manoeuvre(state: Play, turns: int = 1, *, able: bool = True) -> None:
    """Spends this turn of a fight, and with `turns` the next ones. An aim and a stance end with it."""
    if able and (condition := state.me.suffers(*HELPLESS, *REELING)):
        state.forbid(msg("eclipse_fight.refused.unable", condition=condition.label), strictly=True)
    if fight := state.me.fight:
        if fight.busy:
            raise Refused(msg("eclipse_fight.refused.busy"))
        state.change(fight=fight.replace(busy=turns, aimed=0, stance="normal"))
