"""A Phase Six character on the way through a script."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from resleeve.advice.odds.evaluator import Distribution, Evaluator
from resleeve.advice.odds.paths import paths
from resleeve.advice.odds.size_estimate import foresee
from resleeve.advice.odds.state_distribution import StateDistribution
from resleeve.advice.odds.state_equivalence import StateEquivalence
from resleeve.advice.odds.transitions import Move, Transition
from resleeve.games.phasesix.advice.factored_health import (
    FactoredHealth,
    Harm,
    can_be_kept_apart,
    enough_for_any_harm,
)
from resleeve.games.phasesix.advice.successes import enough_successes
from resleeve.rules.common.action import Action
from resleeve.rules.phasesix.actions.base import Play
from resleeve.rules.phasesix.actions.luck import SettleAgain
from resleeve.rules.phasesix.actions.resting import Downtime
from resleeve.rules.phasesix.character import PhaseSixCharacter

_FIGURES = {name: attrgetter(name) for name in ("wounds", "pending_failures", "shocked")}
_LEAVE_THE_ROLL = {"describe", "give_money", "roll_dice"}


class _Stage(Downtime):
    """One of a downtime's stages, as an action of its own."""

    stage: int = 0

    def run(self, turn: Play) -> Any:
        self.stages()[self.stage](turn)


def course_for(me: PhaseSixCharacter, script: Sequence[Action[Any]]) -> type[Evaluator[PhaseSixCharacter]]:
    return _InTwoParts if can_be_kept_apart(me, script) else _Whole


def _lumping(lumps: StateEquivalence) -> Callable[[Any], Hashable] | None:
    def key(me: PhaseSixCharacter) -> Hashable:
        single, sums = lumps.split(me.implants)
        return me.replace(implants=single), sums

    return key if lumps else None


class _InTwoParts(Evaluator[PhaseSixCharacter]):
    def start(self, character: PhaseSixCharacter) -> None:
        lumps = StateEquivalence(self.script, character.implants)
        foresee(self, character, lumps, enough_for_any_harm)
        apart = FactoredHealth(character, self.others, self.effort, _lumping(lumps))
        self._moves = cache(apart.moves)
        self._pending = lambda frame: apart.frames.values[frame].pending_failures
        self.ledger = StateDistribution(
            {"frame": apart.start, "harm": Harm.of(character)}, 0, {}, self.effort
        )

    def take(self, index: int) -> float | None:
        parts = "frame", "harm"
        return self.ledger.advance(Transition(parts, parts, self._moves(self.script[index])))

    def figures(self) -> dict[str, Distribution]:
        return {
            "wounds": self.ledger.distribution("harm", _FIGURES["wounds"]),
            "pending_failures": self.ledger.distribution("frame", self._pending),
            "shocked": self.ledger.distribution("harm", _FIGURES["shocked"]),
        }


class _Whole(Evaluator[PhaseSixCharacter]):
    def start(self, character: PhaseSixCharacter) -> None:
        lumps = StateEquivalence(self.script, character.implants)
        foresee(self, character, lumps, enough_successes)
        self._settled_again = _settled_again(self.script)
        self._transition = cache(self._make_transition)
        self.ledger = StateDistribution({"me": character}, 0, {"me": _lumping(lumps)}, self.effort)

    def take(self, index: int) -> float | None:
        action = self.script[index]
        if not isinstance(action, Downtime):
            return self.ledger.advance(self._transition(action, self._settled_again[index]))
        stages = action.stages()
        for stage in stages:
            part = _Stage.model_construct(**dict(action), stage=stages.index(stage))
            self.ledger.advance(self._transition(part, False))
        return None

    def figures(self) -> dict[str, Distribution]:
        return {name: self.ledger.distribution("me", figure) for name, figure in _FIGURES.items()}

    def _make_transition(self, action: Action[Any], keep_roll: bool) -> Transition:
        def played(me: PhaseSixCharacter) -> Iterator[Move]:
            enough = None if keep_roll and action.do not in _LEAVE_THE_ROLL else enough_successes(me, action)
            for path in paths(me, action, self.effort, self.others, enough):
                after = path.outcome.character
                assert isinstance(after, PhaseSixCharacter)
                if after.last_roll and not keep_roll:
                    after = after.replace(last_roll=None)
                yield Move(
                    (self.shared(after) if action.do == "set" else after,), 0, path.chance, path.success
                )

        return Transition(("me",), ("me",), played, costly=True)


def _settled_again(script: Sequence[Action[Any]]) -> list[bool]:
    """For each step, whether a later one may read the roll that it leaves."""
    read = [False]
    for action in reversed(script[1:]):
        read.append(isinstance(action, SettleAgain) or (read[-1] and action.do in _LEAVE_THE_ROLL))
    return read[::-1]
