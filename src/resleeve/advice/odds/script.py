"""The odds of a whole script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from resleeve.advice.odds.evaluator import Distribution, Evaluator
from resleeve.advice.work_budget import ON_PLAIN_NUMBERS, TooLarge, WorkBudget
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.text import action_title

Figures = Mapping[str, Distribution]


class StepRefused(Refused):
    """On at least one path the rules forbid a step."""

    earlier: Sequence["StepOdds"] = ()


class StepOdds(NamedTuple):
    do: str
    title: Message
    success: float | None
    """If the step makes exactly one check or roll on every path."""
    after: Figures | None

    @property
    def outcome(self) -> Message:
        """What `success` is the chance of. Switching on always works; its roll is against a discharge."""
        if self.do == "activate" and self.success is not None:
            return msg("advice_view.step_without_discharge", step=self.title)
        return self.title

    def report(self) -> dict[str, Any]:
        success = {} if self.success is None else {"success": self.success}
        return {"do": self.do, **success, **({"after": report(self.after)} if self.after else {})}


@dataclass(frozen=True)
class Odds:
    start: Figures
    steps: Sequence[StepOdds]
    final: Figures

    def course(self, name: str) -> list[Distribution]:
        """One figure at the start and after each step that was watched."""
        return [self.start[name], *(step.after[name] for step in self.steps if step.after)]

    def moving(self) -> list[str]:
        """The figures that the script can change."""
        return [
            name
            for name, start in self.start.items()
            if any(c.keys() != start.keys() for c in self.course(name))
        ]

    def labels(self) -> list[Message]:
        return [figure_label(name) for name in self.final]

    def report(self) -> dict[str, Any]:
        return {"steps": [step.report() for step in self.steps], "final": report(self.final)}


def report(figures: Figures) -> dict[str, dict[str, float]]:
    return {name: {str(value): chance for value, chance in found.items()} for name, found in figures.items()}


def figure_label(name: str) -> Message:
    return msg(f"advice.figure.{name}")


def course_of(
    character: Character,
    script: Sequence[Action[Any]],
    others: Mapping[str, Character] = EMPTY,
    *,
    watched: bool = False,
    effort: WorkBudget | None = None,
) -> Evaluator[Any]:
    for index, action in enumerate(script):
        if action.dice is not None:
            raise InputError(msg("advice.invalid.dice")).inside(index, "dice")
    kind: type[Evaluator[Any]]
    if isinstance(character, PhaseSixCharacter):
        from resleeve.games.phasesix.advice.evaluator import course_for

        kind = course_for(character, script)
    else:
        from resleeve.games.eclipse.advice.evaluator import EclipseEvaluator as kind
    return kind(character, script, others, effort or WorkBudget(), watched)


def follow(course: Evaluator[Any]) -> Odds:
    """Takes every step. Raises `StepRefused` or `TooLarge`."""
    start, steps = course.figures(), list[StepOdds]()
    unmet = {action for action in course.script if action.do not in ON_PLAIN_NUMBERS}
    for index, action in enumerate(course.script):
        unmet.discard(action)
        course.effort.steps_left, course.effort.new_steps_left = len(course.script) - index - 1, len(unmet)
        title = action_title(type(action))
        try:
            success = course.take(index)
        except TooLarge:
            raise
        except Refused as error:
            refusal = StepRefused(
                msg("advice.refused.step", step=index + 1, action=title, cause=error.message)
            )
            refusal.earlier = steps
            raise refusal from None
        steps.append(StepOdds(action.do, title, success, course.figures() if course.watched else None))
    return Odds(start, steps, course.figures())


def odds(
    character: Character,
    script: Sequence[Action[Any]],
    others: Mapping[str, Character] = EMPTY,
    *,
    watched: bool = False,
) -> Odds:
    """With `watched`, each step has the figures after it. Other characters stay as they are at the start."""
    return follow(course_of(character, script, others, watched=watched))
