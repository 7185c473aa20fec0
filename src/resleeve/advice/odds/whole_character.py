"""The evaluator for any game: each state is a whole character, on which the real action is played."""

from collections.abc import Iterator
from functools import cache, partial
from math import floor
from typing import Any

from resleeve.advice.evaluator import Evaluator
from resleeve.advice.odds.paths import paths
from resleeve.advice.odds.size_estimate import check_size
from resleeve.advice.odds.state_distribution import StateDistribution
from resleeve.advice.odds.state_equivalence import StateEquivalence
from resleeve.advice.odds.transitions import Move, Transition
from resleeve.advice.odds_results import Figures
from resleeve.core.messages import Message
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import C
from resleeve.rules.games import sheet


def _sheet_figure(name: str, character: Any) -> int:
    figure = sheet(character).values.get(name)
    return floor(figure.value.total) if figure else 0


class WholeCharacterEvaluator(Evaluator[C]):
    """Its figures are the values on the character's sheet, rounded down."""

    def start(self, character: C) -> None:
        check_size(self, character, StateEquivalence((), ()))
        self._values = sheet(character).values
        self._readers = {name: partial(_sheet_figure, name) for name in self._values}
        self._transition = cache(self._make_transition)
        self.states = StateDistribution({"me": character}, 0, {}, self.budget)

    def advance(self, index: int) -> float | None:
        return self.states.advance(self._transition(self.script[index]))

    def figures(self) -> Figures:
        return {name: self.states.distribution("me", read) for name, read in self._readers.items()}

    def label(self, figure: str) -> Message:
        return self._values[figure].label

    def _make_transition(self, action: Action[Any]) -> Transition:
        def moves(me: C) -> Iterator[Move]:
            for path in paths(me, action, self.budget, self.others, action.enough_successes_for(me)):
                yield Move((path.character,), 0, path.chance, path.success)

        return Transition(("me",), ("me",), moves, costly=True)
