"""How one game's characters go through a script."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from resleeve.advice.effort import Effort
from resleeve.advice.odds.sharing import Sharing
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import C

if TYPE_CHECKING:
    from resleeve.advice.odds.ledger import Ledger

Distribution = dict[int, float]


class Course(ABC, Generic[C]):
    """Splits a character into a ledger's parts, and knows which of them each action reads."""

    ledger: "Ledger"

    def __init__(
        self,
        character: C,
        script: Sequence[Action[Any]],
        others: Mapping[str, C],
        effort: Effort,
        watched: bool,
    ) -> None:
        """Unless it is `watched`, the figures need to be right only at the end."""
        self.script, self.others, self.effort, self.watched = script, others, effort, watched
        self.shared = Sharing()
        self.start(character)

    @abstractmethod
    def start(self, character: C) -> None: ...

    @abstractmethod
    def take(self, index: int) -> float | None:
        """Takes that step of the script. Returns its chance of success, if it has one."""

    @abstractmethod
    def figures(self) -> dict[str, Distribution]:
        """Of the states as they are now."""
