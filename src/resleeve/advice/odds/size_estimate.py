"""Refuses, before any odds are worked out, a script that is certain to pass a limit later."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from resleeve.advice.odds.evaluator import Evaluator
from resleeve.advice.odds.paths import is_limited
from resleeve.advice.odds.state_equivalence import StateEquivalence
from resleeve.advice.work_budget import ON_PLAIN_NUMBERS, TooLarge, WorkBudget
from resleeve.core.errors import ResleeveError
from resleeve.core.messages import Message
from resleeve.dice import Faces, Rolled, Throw
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.rules.games import game
from resleeve.rules.implants.game_interface import ImplantGame
from resleeve.rules.implants.implant import Implant
from resleeve.rules.implants.surgery import Install
from resleeve.rules.play import run_action

_REHEARSED = 1_000
"""The steps and throws after which a rehearsal gives up."""
_MAY_MERGE_BODIES = {"set", "sell_implant", "sell_morph", "fork"}


Enough = Callable[[Any, Action[Any]], int | None]
"""The fewest successes that a course tells apart in a character's action, as `paths` takes them."""


def foresee(course: Evaluator[Any], me: Character, lumps: StateEquivalence, enough: Enough) -> None:
    """Raises `TooLarge`. What the rules forbid is left to the step that meets it."""
    _count_plays(course, me, lumps)
    _rehearse(course, me, enough)


def _count_plays(course: Evaluator[Any], me: Character, lumps: StateEquivalence) -> None:
    """Each action is played for every body that the operations before it can leave, an operation twice.

    A body is one number here, with a digit for each figure by which bodies are told apart.
    """
    digits: dict[Hashable, int] = {}
    plays: dict[Action[Any], int] = {}
    bodies, total = {0}, 0
    for action in course.script:
        new = _uncertain_implant(me, action, course.others)
        more = max(0, len(bodies) * (2 if new else 1) - plays.setdefault(action, 0))
        plays[action], total = plays[action] + more, total + more
        course.effort.expect_paths(total)
        if new:
            share = lumps.share(new).items()
            number = sum(amount << 32 * digits.setdefault(key, len(digits)) for key, amount in share)
            bodies |= {body + number for body in bodies}
        elif action.do in _MAY_MERGE_BODIES:
            bodies = {0}


def _uncertain_implant(me: Character, action: Action[Any], others: Mapping[str, Character]) -> Implant | None:
    """The new implant of an operation that has dice to roll."""
    if not (isinstance(action, Install) and isinstance(action.implant, Implant)):
        return None
    host = game(me.ruleset)
    assert isinstance(host, ImplantGame)
    surgeon = others.get(action.surgeon) if isinstance(action.surgeon, str) else action.surgeon
    if not isinstance(surgeon, int | type(me)):
        return None
    try:
        trial = host.surgery_trial(surgeon, action.implant, action.difficulty)
    except ResleeveError:
        return None
    return action.implant if trial.chance else None


class _Watched(Rolled):
    def __init__(self, effort: WorkBudget) -> None:
        super().__init__(0)
        self._effort = effort
        self.enough: int | None = None
        self.throws = 0

    def _faces(self, throw: Throw, purpose: Message) -> Faces:
        if is_limited(throw, self.enough):
            self._effort.expect_throw(throw)
        self.throws += 1
        return super()._faces(throw, purpose)


def _rehearse(course: Evaluator[Any], me: Character, enough: Enough) -> None:
    """Plays one path, as far as the last new action, to meet a throw of too many dice."""
    firsts: dict[Action[Any], int] = {}
    for index, action in enumerate(course.script[:_REHEARSED]):
        if action.do not in ON_PLAIN_NUMBERS:
            firsts.setdefault(action, index)
    dice = _Watched(course.effort)
    for index, action in enumerate(course.script[: max(firsts.values(), default=-1) + 1]):
        if index + dice.throws > _REHEARSED:
            return
        dice.enough = enough(me, action)
        try:
            me = run_action(me, action, others=course.others, dice=dice).character
        except TooLarge:
            raise
        except ResleeveError:
            return
