"""What the commands that give advice share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from resleeve.advice.distribution_summary import Spread
from resleeve.advice.odds.script import Figures, Odds, StepRefused, figure_label
from resleeve.cli import output
from resleeve.cli.action_input import actions_in
from resleeve.cli.character_files import open_files
from resleeve.core.errors import InputError, Problem, Refused
from resleeve.core.messages import Message, msg
from resleeve.formats.character_files import load_character
from resleeve.formats.documents import Document
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character

BAR = 24
WORTH_A_LINE = 0.0005


@contextmanager
def refusals(as_json: bool) -> Iterator[None]:
    """A program that asked for JSON gets a refusal as JSON too."""
    try:
        yield
    except Refused as error:
        if as_json:
            answer: dict[str, Any] = {"refused": error.message}
            if isinstance(error, StepRefused):
                answer["steps"] = [*(step.report() for step in error.earlier), dict(answer)]
            output.show_json(answer)
        raise


@contextmanager
def as_options() -> Iterator[None]:
    """Names the option that a faulty field came from."""
    try:
        yield
    except InputError as error:
        if error.source or not all(problem.path for problem in error.problems):
            raise
        first = error.problems[0]
        option = "--" + str(first.path[0]).replace("_", "-")
        raise InputError(Problem(first.cause, first.path[1:]), source=option) from None


def scene(
    file: Path, script: Path, document: Document, catalogues: Sequence[Path] | None
) -> tuple[Character, list[Action[Any]], Mapping[str, Character]]:
    """The character, the actions, and the other characters that those name."""
    actions = actions_in(document, load_character(file).ruleset, tuple(catalogues or ()))
    with open_files(file, actions, None, saving=False, script=script) as table:
        return table.character, actions, table.others


def chance(share: float | None) -> Message | str:
    return "" if share is None else msg("advice_view.chance", chance=share)


def spread(chances: Mapping[int, float]) -> Message:
    found = Spread.of(chances)
    return msg("advice_view.spread", mean=round(found.mean, 1), low=found.low, high=found.high)


def show_figures(figures: Figures) -> None:
    for name, chances in figures.items():
        print()
        output.show(msg("advice_view.titled", title=figure_label(name), text=spread(chances)), "strong")
        top = max(chances.values())
        shown = {value: share for value, share in chances.items() if share >= min(WORTH_A_LINE, top)}
        rows = ((value, chance(share), "█" * round(BAR * share / top)) for value, share in shown.items())
        output.show_table(rows, indent=2)


def show_steps(odds: Odds) -> None:
    """With the figures after each step, if it has them."""
    watched = [name for name in odds.final if any(step.after for step in odds.steps)]
    rows = [
        (
            number,
            step.outcome,
            chance(step.success),
            *(spread(found) for found in (step.after or {}).values()),
        )
        for number, step in enumerate(odds.steps, 1)
    ]
    output.show_table(
        rows, ("", msg("advice_view.step"), msg("advice_view.success"), *map(figure_label, watched))
    )
