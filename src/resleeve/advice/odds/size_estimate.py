"""Refuses, before any odds are worked out, a script that is certain to pass a limit later."""

from collections.abc import Hashable
from typing import Any

from resleeve.advice.evaluator import Evaluator
from resleeve.advice.game_advice import GameAdvice, Others, advice_for
from resleeve.advice.odds.paths import check_throw
from resleeve.advice.odds.state_equivalence import StateEquivalence
from resleeve.advice.work_budget import TooLarge, WorkBudget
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

_TRIAL_LENGTH = 1_000
"""The number of steps and throws after which the trial run stops."""


def check_size(evaluator: Evaluator[Any], me: Character, equivalence: StateEquivalence) -> None:
    """Raises `TooLarge`. What the rules forbid is left to the step that meets it."""
    _count_plays(evaluator, me, equivalence)
    _trial_run(evaluator, me)


def _count_plays(evaluator: Evaluator[Any], me: Character, equivalence: StateEquivalence) -> None:
    """Each action is played for every body that the operations before it can leave, an operation twice.

    A body is one number here, with a digit for each total by which bodies are told apart.
    """
    digits: dict[Hashable, int] = {}
    plays: dict[Action[Any], int] = {}
    bodies, total = {0}, 0
    for action in evaluator.script:
        new = _uncertain_implant(me, action, evaluator.others)
        more = max(0, len(bodies) * (2 if new else 1) - plays.setdefault(action, 0))
        plays[action], total = plays[action] + more, total + more
        evaluator.budget.expect_plays(total)
        if new:
            share = equivalence.share(new).items()
            number = sum(amount << 32 * digits.setdefault(key, len(digits)) for key, amount in share)
            bodies |= {body + number for body in bodies}
        elif "each_implant" in action.reads:  # It may make different bodies equal again.
            bodies = {0}


def _uncertain_implant(me: Character, action: Action[Any], others: Others) -> Implant | None:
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


class _CheckedDice(Rolled):
    """Seeded dice that refuse a throw whose outcomes could not be listed."""

    def __init__(self, budget: WorkBudget, advice: GameAdvice) -> None:
        super().__init__(0)
        self._budget, self._advice = budget, advice
        self.enough: int | None = None
        self.throws = 0

    def _faces(self, throw: Throw, purpose: Message) -> Faces:
        check_throw(throw, self.enough, self._budget, self._advice)
        self.throws += 1
        return super()._faces(throw, purpose)


def _trial_run(evaluator: Evaluator[Any], me: Character) -> None:
    """Plays one path, as far as the last new action, to find a throw of too many dice."""
    firsts: dict[Action[Any], int] = {}
    for index, action in enumerate(evaluator.script[:_TRIAL_LENGTH]):
        if evaluator.is_costly(action):
            firsts.setdefault(action, index)
    dice = _CheckedDice(evaluator.budget, advice_for(me.ruleset))
    for index, action in enumerate(evaluator.script[: max(firsts.values(), default=-1) + 1]):
        if index + dice.throws > _TRIAL_LENGTH:
            return
        dice.enough = evaluator.enough_successes(me, action)
        try:
            me = run_action(me, action, others=evaluator.others, dice=dice).character
        except TooLarge:
            raise
        except ResleeveError:
            return
