"""How one game's characters go through a script."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from resleeve.advice.odds.interning import Interner
from resleeve.advice.work_budget import WorkBudget
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import C

if TYPE_CHECKING:
    from resleeve.advice.odds.state_distribution import StateDistribution

Distribution = dict[int, float]


class Evaluator(ABC, Generic[C]):
    """Splits a character into a ledger's parts, and knows which of them each action reads."""

    ledger: "StateDistribution"

    def __init__(
        self,
        character: C,
        script: Sequence[Action[Any]],
        others: Mapping[str, C],
        effort: WorkBudget,
        watched: bool,
    ) -> None:
        """Unless it is `watched`, the figures need to be right only at the end."""
        self.script, self.others, self.effort, self.watched = script, others, effort, watched
        self.shared = Interner()
        self.start(character)

    @abstractmethod
    def start(self, character: C) -> None: ...

    @abstractmethod
    def take(self, index: int) -> float | None:
        """Takes that step of the script. Returns its chance of success, if it has one."""

    @abstractmethod
    def figures(self) -> dict[str, Distribution]:
        """Of the states as they are now."""
