"""A Phase Six character on the way through a script. The state is the whole character."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any

from resleeve.advice.odds.course import Course, Distribution
from resleeve.advice.odds.ledger import Ledger
from resleeve.advice.odds.lumping import Lumps
from resleeve.advice.odds.moves import Move, Transition
from resleeve.advice.odds.paths import paths
from resleeve.advice.odds.successes import enough_successes
from resleeve.rules.common.action import Action
from resleeve.rules.phasesix.character import PhaseSixCharacter

SECOND_CHANCES = {"reroll"}
"""The actions that settle the last roll again."""
_ALWAYS_ROLL = {"check", "cast", "heal", "install", "remove"}


class PhaseSixCourse(Course[PhaseSixCharacter]):
    def start(self, character: PhaseSixCharacter) -> None:
        self._lumps = Lumps(self.script, character.implants, self.effort)
        self._settled_again = _settled_again(self.script)
        self._transition = cache(self._make_transition)
        self.ledger = Ledger({"me": character}, 0, {"me": self._lumped} if self._lumps else {}, self.effort)

    def take(self, index: int) -> float | None:
        return self.ledger.advance(self._transition(self.script[index], self._settled_again[index]))

    def figures(self) -> dict[str, Distribution]:
        return {
            "wounds": self.ledger.distribution("me", lambda me: me.wounds),
            "pending_failures": self.ledger.distribution("me", lambda me: me.pending_failures),
            "shocked": self.ledger.distribution("me", lambda me: me.shocked),
        }

    def _make_transition(self, action: Action[Any], keep_roll: bool) -> Transition:
        def played(me: PhaseSixCharacter) -> Iterator[Move]:
            enough = None if keep_roll else enough_successes(me, action)
            for path in paths(me, action, self.effort, self.others, enough):
                after = path.outcome.character
                assert isinstance(after, PhaseSixCharacter)
                if after.last_roll and not keep_roll:
                    after = after.but(last_roll=None)
                yield Move((after,), 0, path.chance, path.success)

        return Transition(("me",), ("me",), played, costly=True)

    def _lumped(self, me: PhaseSixCharacter) -> Hashable:
        apart, sums = self._lumps.split(me.implants)
        return me.but(implants=apart), sums


def _settled_again(script: Sequence[Action[Any]]) -> list[bool]:
    """For each step, whether a later one may read the roll that it leaves."""
    read = [False]
    for action in reversed(script[1:]):
        read.append(action.do in SECOND_CHANCES or (read[-1] and action.do not in _ALWAYS_ROLL))
    return read[::-1]
