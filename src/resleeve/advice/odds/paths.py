"""Plays one action once for every way that its dice can fall."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from resleeve.advice.work_budget import WorkBudget
from resleeve.core.messages import Message
from resleeve.core.model import EMPTY
from resleeve.dice import Dice, Faces, Ones, Pool, Throw
from resleeve.dice.throws import Outcomes, reach
from resleeve.rules.common.action import Action, Outcome
from resleeve.rules.common.character import Character
from resleeve.rules.gurps.play.success import THREE_DICE, SuccessRoll
from resleeve.rules.play import run_action

_BEST_AND_WORST: Outcomes = (((1, 1, 1), 1.0), ((6, 6, 6), 1.0))


class Path(NamedTuple):
    outcome: Outcome
    chance: float
    faces: Faces
    success: bool | None
    """Of its check or roll, if it made exactly one."""


def paths(
    character: Character,
    action: Action[Any],
    effort: WorkBudget,
    others: Mapping[str, Character] = EMPTY,
    enough: int | None = None,
) -> Iterator[Path]:
    """Raises `Refused` if any path does.

    `enough` promises that more successes than that change nothing; with 1, nor does a margin or a critical.
    With 0 the dice change nothing at all, and the action is played only once.
    """
    taken: list[int] = []
    while True:
        dice = _Walk(taken, enough, effort)
        effort.play()
        outcome = run_action(character, action, others=others, dice=dice)
        if enough == 0:
            yield from _either_way(outcome, dice.faces)
            return
        chance, trials = dice.chance, outcome.trials
        for trial, verdict in trials if enough == 1 else ():
            if isinstance(trial, SuccessRoll):
                chance *= trial.chance if verdict.success else 1 - trial.chance
        yield Path(outcome, chance, dice.faces, trials[0][1].success if len(trials) == 1 else None)
        while taken and taken[-1] + 1 == dice.forks[len(taken) - 1]:
            taken.pop()
        if not taken:
            return
        taken[-1] += 1


def _either_way(outcome: Outcome, faces: Faces) -> list[Path]:
    if len(outcome.trials) != 1:
        return [Path(outcome, 1.0, faces, None)]
    chance = outcome.trials[0][0].chance
    return [Path(outcome, chance, faces, True), Path(outcome, 1 - chance, faces, False)]


def is_limited(throw: Throw, enough: int | None) -> bool:
    """Whether listing its classes takes work that grows steeply with the number of dice."""
    return not (isinstance(throw, Ones) or _is_hit_or_miss(throw, enough))


def _is_hit_or_miss(throw: Throw, enough: int | None) -> bool:
    return isinstance(throw, Pool) if enough == 0 else enough == 1 and type(throw) is Pool


class _Walk(Dice):
    """Follows the classes of outcomes in `taken`, and past its end always the first."""

    def __init__(self, taken: list[int], enough: int | None, effort: WorkBudget) -> None:
        self._taken, self._enough, self._effort = taken, enough, effort
        self.forks: list[int] = []
        self.faces: Faces = ()
        self.chance = 1.0

    def _faces(self, throw: Throw, purpose: Message) -> Faces:
        if is_limited(throw, self._enough):
            self._effort.expect_throw(throw)
        classes = _classes(throw, self._enough)
        if len(self.forks) == len(self._taken):
            self._taken.append(0)
        faces, chance = classes[self._taken[len(self.forks)]]
        self.forks.append(len(classes))
        self._effort.expect_paths(prod(self.forks))
        self.faces += faces
        self.chance *= chance
        return faces


@lru_cache(maxsize=32)
def _classes(throw: Throw, enough: int | None) -> Outcomes:
    if enough == 1 and throw is THREE_DICE:
        return _BEST_AND_WORST  # weighed afterwards, once the target is known
    if isinstance(throw, Pool) and _is_hit_or_miss(throw, enough):
        hit, misses = throw.minimum + (throw.minimum % 6 == 0), (1,) * throw.count
        missed = misses, (1 - reach(throw.minimum)) ** throw.count
        return (missed, ((hit, *misses[1:]), throw.chance)) if throw.allows(hit) else (missed,)
    outcomes = throw.outcomes()
    if enough is None or type(throw) is not Pool:
        return outcomes
    few = [outcome for outcome in outcomes if throw.successes(outcome[0]) < enough]
    rest = outcomes[len(few) :]
    return [*few, (rest[0][0], 1 - sum(chance for _, chance in few))] if rest else few
