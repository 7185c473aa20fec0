"""An action is one typed model and one function. CLI, API schema and forms come from the model."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BeforeValidator, Field

from resleeve.core import limits
from resleeve.core.errors import NeedsGM, Refused
from resleeve.core.hints import Other, hint
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model, Whole
from resleeve.dice import Dice, Faces, Throw
from resleeve.rules.common.character import C, Character
from resleeve.rules.common.events import Event, Tone
from resleeve.rules.common.trial import Trial, Verdict

if TYPE_CHECKING:
    from resleeve.rules.common.game import Game

Result = dict[str, Any]
V = TypeVar("V", bound=Verdict)


@dataclass(frozen=True)
class Context:
    """What the rules cannot know by themselves."""

    date: str = ""
    """Today, as an ISO date."""
    gm: bool = True
    """Whether the GM asks. Whoever holds a character's file is its GM."""


@dataclass
class Turn(Generic[C]):
    """The workbench of one action. Changed characters are assigned here; a refusal discards it all."""

    game: "Game[C]"
    me: C
    dice: Dice
    context: Context
    others: dict[str, C] = field(default_factory=dict)
    """The characters that the action's `Other` fields refer to, by those references."""
    created: list[C] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    trials: list[tuple[Trial[Verdict], Verdict]] = field(default_factory=list)

    def change(self, **changes: Any) -> None:
        self.me = self.me.but(**changes)

    def say(self, message: Message, tone: Tone = "plain", faces: Faces = (), *why: Message) -> None:
        self.events.append(Event(message, tone, faces, why))

    def throw(self, throw: Throw, purpose: Message) -> Faces:
        """Dice that neither succeed nor fail, such as damage. The caller logs them."""
        return self.dice.roll(throw, purpose)

    def attempt(self, trial: Trial[V]) -> V:
        """Rolls a check or a success roll, and logs it."""
        verdict = trial.roll(self.dice)
        self.trials.append((trial, verdict))
        self.events.append(verdict.event())
        return verdict

    def other(self, reference: str) -> C:
        if reference not in self.others:
            raise Refused(msg("common.no_such_character", name=reference))
        return self.others[reference]

    def need_gm(self) -> None:
        if not self.context.gm:
            raise NeedsGM(msg("common.needs_gm"))


def _as_list(value: Any) -> Any:
    """Dice may be typed as `3 4 5`, `3,4,5`, `3.4.5` (a phone's keypad) or a single number."""
    if isinstance(value, str):
        return re.findall(r"[^\s.,;\[\]]+", value)
    return [value] if isinstance(value, int) else value


TableDice = Annotated[tuple[Whole, ...], Field(max_length=10 * limits.POOL), BeforeValidator(_as_list)]


class Action(Model, Generic[C]):
    do: ClassVar[str]
    gm_only: ClassVar[bool] = False
    overwrites: ClassVar[bool] = False
    """It puts typed values in place of old ones, so two people's edits can collide."""
    reaches_others: ClassVar[bool] = False
    """A player may change someone else's character with it, as by handing them an attack to answer."""

    dice: TableDice | None = None

    @abstractmethod
    def run(self, turn: Turn[C]) -> Result | None: ...

    @classmethod
    def current(cls, character: Any) -> Mapping[str, Any]:
        """The values with which a form for this action starts, where they are not the defaults."""
        return {}

    def references(self) -> tuple[str, ...]:
        """The other characters that this action needs."""
        given = [getattr(self, name) for name, info in type(self).model_fields.items() if hint(info, Other)]
        flat = [one for value in given for one in (value if isinstance(value, tuple) else (value,))]
        return tuple(dict.fromkeys(one for one in flat if isinstance(one, str)))

    def to_data(self, *, without: dict[str, Any] | None = None) -> dict[str, Any]:
        return {"do": self.do, **super().to_data(without=without)}


@dataclass(frozen=True)
class Outcome:
    character: Character
    result: Result
    events: tuple[Event, ...]
    others: Mapping[str, Character]
    """Only those that changed."""
    created: tuple[Character, ...]
    trials: tuple[tuple[Trial[Verdict], Verdict], ...]

    @property
    def rolled(self) -> bool:
        return any(event.faces for event in self.events)
