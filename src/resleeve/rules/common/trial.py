"""A roll that can succeed or fail, in two halves: what is to be rolled, and how it came out."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from resleeve.core.messages import Message
from resleeve.dice import Dice
from resleeve.rules.common.events import Event


class Verdict(ABC):
    @property
    @abstractmethod
    def success(self) -> bool: ...

    @abstractmethod
    def figures(self) -> dict[str, Any]:
        """The action's JSON result, with the faces and a `breakdown` of explained values."""

    @abstractmethod
    def event(self) -> Event: ...


V_co = TypeVar("V_co", bound=Verdict, covariant=True)


class Trial(ABC, Generic[V_co]):
    """A Phase Six check or a GURPS success roll, before any die is thrown."""

    label: Message

    @property
    @abstractmethod
    def chance(self) -> float:
        """The exact chance of success."""

    @abstractmethod
    def why(self) -> tuple[Message, ...]:
        """The breakdowns of the pool and the minimum roll, or of the target."""

    @abstractmethod
    def roll(self, dice: Dice) -> V_co: ...
