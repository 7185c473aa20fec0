"""The odds of a script: each step's chance of success, and the distributions of the character's figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from resleeve.core.messages import Message

Distribution = dict[int, float]
"""The probability of each value."""
Figures = Mapping[str, Distribution]


class StepOdds(NamedTuple):
    do: str
    label: Message
    """What `success` is the chance of."""
    success: float | None
    """None unless the step makes exactly one check or roll on every path."""
    after: Figures | None
    """Only if the figures after each step were asked for."""

    def report(self) -> dict[str, Any]:
        success = {} if self.success is None else {"success": self.success}
        return {"do": self.do, **success, **({"after": report(self.after)} if self.after else {})}


@dataclass(frozen=True)
class Odds:
    labels: Mapping[str, Message]
    """The name of each figure."""
    start: Figures
    steps: Sequence[StepOdds]
    final: Figures

    def history(self, name: str) -> list[Distribution]:
        """One figure at the start and after each step."""
        return [self.start[name], *(step.after[name] for step in self.steps if step.after)]

    def changing(self) -> list[str]:
        """The figures that the script can change."""
        return [
            n for n, start in self.start.items() if any(d.keys() != start.keys() for d in self.history(n))
        ]

    def report(self) -> dict[str, Any]:
        return {"steps": [step.report() for step in self.steps], "final": report(self.final)}


def report(figures: Figures) -> dict[str, dict[str, float]]:
    return {name: {str(value): chance for value, chance in found.items()} for name, found in figures.items()}
