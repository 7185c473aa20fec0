"""How much work one request may take. Past that it is refused, as early as that can be foreseen."""

from dataclasses import dataclass

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.dice import Sum, Throw
from resleeve.rules.phasesix.combat.hits import CriticalPool

MOST_PLAYS = 60_000
"""Runs of a whole action, each with one way for its dice to fall."""
MOST_CASES = 1_000_000
"""Calls of a rule on plain numbers. One that is looked up again counts as a tenth."""
MOST_STATES = 2_000_000
MOST_STATE_STEPS = 200_000_000
MOST_DICE = 200
"""In one throw whose every total or number of successes matters. A die of many sides counts as several."""
MOST_GRADED = 12
"""In an attack or a parry, where each critical hit matters."""
ON_PLAIN_NUMBERS = ("fright", "shake", "relax", "end_day")
"""The steps that are not played for each state of mind."""
_SAMPLE = 3


class TooLarge(Refused):
    """The exact answer would take too long."""


@dataclass
class WorkBudget:
    most_plays: int = MOST_PLAYS
    most_dice: int = MOST_DICE
    steps_left: int = 0
    """After the one in hand."""
    new_steps_left: int = 0
    """Those of them that play a whole action and are not like an earlier one."""
    _plays: int = 0
    _plays_before: int = 0
    _cases: int = 0
    _state_steps: int = 0

    def play(self, count: int = 1) -> None:
        self._plays += count
        self.need(self._plays <= self.most_plays)

    def expect_paths(self, count: int) -> None:
        self.need(count <= self.most_plays)

    def expect_throw(self, throw: Throw) -> None:
        self.need(not isinstance(throw, CriticalPool) or throw.count <= MOST_GRADED)
        self.need(throw.count * (throw.sides if isinstance(throw, Sum) else 6) <= 6 * self.most_dice)

    def expect_cases(self, done: int, cases: int) -> None:
        """Judges by a step's first cases what it and the later ones will take: states rarely get fewer."""
        if done == 0:
            self._plays_before = self._plays
        elif done == _SAMPLE:
            step = (self._plays - self._plays_before) * cases // done
            self.need(self._plays_before + step + cases * self.new_steps_left <= self.most_plays)

    def look_at(self, cases: int, fresh: int) -> None:
        self._cases += fresh + cases // 10
        self.need(self._cases + cases * self.new_steps_left + cases * self.steps_left // 10 <= MOST_CASES)

    def expect_states(self, states: int) -> None:
        """The step in hand leads to at least so many."""
        steps = self._state_steps + states * (1 + self.steps_left)
        self.need(states <= MOST_STATES and steps <= MOST_STATE_STEPS)

    def hold(self, states: int) -> None:
        self.expect_states(states)
        self._state_steps += states

    @staticmethod
    def need(little_enough: bool) -> None:
        if not little_enough:
            raise TooLarge(msg("advice.refused.too_large"))
