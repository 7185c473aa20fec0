"""Works out the odds of a whole script with the evaluator of the character's game."""

from collections.abc import Sequence
from typing import Any

from resleeve.advice.evaluator import Evaluator
from resleeve.advice.game_advice import Forecast, Others, Script, advice_for
from resleeve.advice.odds_results import Odds, StepOdds
from resleeve.advice.work_budget import TooLarge, WorkBudget
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY
from resleeve.rules.common.character import Character
from resleeve.rules.common.effects import Affected
from resleeve.rules.implants.power import Activate
from resleeve.text import action_title


class StepRefused(Refused):
    """On at least one path the rules forbid a step."""

    earlier: Sequence[StepOdds] = ()


def evaluator_for(
    character: Character,
    script: Script,
    others: Others = EMPTY,
    *,
    each_step: bool = False,
    budget: WorkBudget | None = None,
) -> Evaluator[Any]:
    """An evaluator before its first step. Raises `TooLarge` if the script is certain to be too much."""
    # Imported here, so that a server that only shows a worker's odds does not load NumPy.
    from resleeve.advice.odds.whole_character import WholeCharacterEvaluator

    for index, action in enumerate(script):
        if action.dice is not None:
            raise InputError(msg("advice.invalid.dice")).inside(index, "dice")
    if isinstance(character, Affected):  # No rule reads the clock, and it would make each step's states new.
        character = character.replace(clock=None)
    kind = advice_for(character.ruleset).evaluator(character, script) or WholeCharacterEvaluator
    return kind(character, script, others, budget or WorkBudget(), each_step)


def evaluate(evaluator: Evaluator[Any]) -> Odds:
    """Takes every step. Raises `StepRefused` or `TooLarge`."""
    script, budget = evaluator.script, evaluator.budget
    start, steps = evaluator.figures(), list[StepOdds]()
    still_to_play = set(filter(evaluator.is_costly, script))
    for index, action in enumerate(script):
        still_to_play.discard(action)
        budget.steps_left, budget.new_steps_left = len(script) - index - 1, len(still_to_play)
        label = action_title(type(action))
        try:
            success = evaluator.advance(index)
        except TooLarge:
            raise
        except Refused as error:
            refusal = StepRefused(
                msg("advice.refused.step", step=index + 1, action=label, cause=error.message)
            )
            refusal.earlier = steps
            raise refusal from None
        if isinstance(action, Activate) and success is not None:
            # Switching on always works: the roll is against a discharge.
            label = msg("advice_view.step_without_discharge", step=label)
        steps.append(
            StepOdds(action.do, label, success, evaluator.figures() if evaluator.each_step else None)
        )
    return Odds({name: evaluator.label(name) for name in start}, start, steps, evaluator.figures())


def odds(character: Character, script: Script, others: Others = EMPTY, *, each_step: bool = False) -> Odds:
    """With `each_step`, each step has the figures after it. Other characters never change."""
    return evaluate(evaluator_for(character, script, others, each_step=each_step))


def forecasts(
    party: Sequence[Character], script: Script, therapist: int, others: Others
) -> list[Forecast | Message]:
    """A forecast for each of the party, or the reason why there is none."""
    found: list[Forecast | Message] = []
    for character in party:
        try:
            found.append(advice_for(character.ruleset).forecast(character, script, therapist, others))
        except TooLarge:
            raise
        except Refused as refusal:
            found.append(refusal.message)
    return found
