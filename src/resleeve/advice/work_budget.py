"""Limits the work that one request may take, and refuses it as soon as it is known to need more."""

import time
from dataclasses import dataclass

from resleeve.core.errors import Refused
from resleeve.core.messages import msg

MOST_PLAYS = 60_000
"""Runs of a whole action, each with one way for its dice to fall."""
MOST_CASES = 1_000_000
"""Calls of a rule on plain numbers. A cached one counts as a tenth."""
MOST_STATES = 2_000_000
MOST_STATE_STEPS = 200_000_000
MOST_DICE = 200
"""In one throw whose every total or number of successes matters. A die of many sides counts as several."""
_SAMPLE = 3


class TooLarge(Refused):
    """The exact answer would take too long."""


@dataclass
class WorkBudget:
    """Counts the work done. Every method raises `TooLarge` once a limit is certain to be passed."""

    most_plays: int = MOST_PLAYS
    most_dice: int = MOST_DICE
    steps_left: int = 0
    """The script's steps after the current one."""
    new_steps_left: int = 0
    """Those of them that play a whole action and differ from every earlier step."""
    _plays: int = 0
    _plays_before: int = 0
    _cases: int = 0
    _state_steps: int = 0

    def play(self, count: int = 1) -> None:
        self._plays += count
        self.expect_plays(self._plays)

    def expect_plays(self, count: int) -> None:
        self.require(count <= self.most_plays)

    def expect_cases(self, done: int, cases: int) -> None:
        """Estimates from a step's first cases what it and the later steps will take."""
        if done == 0:
            self._plays_before = self._plays
        elif done == _SAMPLE:
            step = (self._plays - self._plays_before) * cases // done
            self.expect_plays(self._plays_before + step + cases * self.new_steps_left)

    def count_cases(self, cases: int, uncached: int) -> None:
        self._cases += uncached + cases // 10
        self.require(self._cases + cases * self.new_steps_left + cases * self.steps_left // 10 <= MOST_CASES)

    def expect_states(self, states: int) -> None:
        """The current step leads to at least this many states."""
        steps = self._state_steps + states * (1 + self.steps_left)
        self.require(states <= MOST_STATES and steps <= MOST_STATE_STEPS)

    def count_states(self, states: int) -> None:
        self.expect_states(states)
        self._state_steps += states

    @staticmethod
    def require(within_limit: bool) -> None:
        if not within_limit:
            raise TooLarge(msg("advice.refused.too_large"))


class Deadline:
    """The time limit that all searches for one plan share."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def check(self) -> float:
        """Returns the seconds that are left. Raises `TooLarge` if there are none."""
        if (left := self._end - time.monotonic()) <= 0:
            raise TooLarge(msg("advice.refused.too_slow"))
        return left
