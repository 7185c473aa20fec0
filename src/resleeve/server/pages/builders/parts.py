"""What a builder is made of. A game lays its steps out in these parts, and the templates draw them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY, Number
from resleeve.library.facts import facts, texts
from resleeve.rules.common.character import Character
from resleeve.rules.common.sheet import Sheet
from resleeve.rules.games import game

Wish = Mapping[str, Any]
"""An action with some of its arguments filled in."""


class BuilderButton(NamedTuple):
    action: Wish
    label: Message
    at_once: bool = False
    """One tap plays it. Otherwise its form opens."""
    icon: str = ""
    """With one, the label is only read out."""


class Stepper(NamedTuple):
    value: Number | None
    less: Wish | None
    more: Wish | None


class BuilderLine(NamedTuple):
    """Something that the character has, or could have."""

    label: Message
    cost: Message | None = None
    dear: bool = False
    facts: Sequence[Message] = ()
    note: Message | None = None
    marks: Sequence[tuple[Message, bool]] = ()
    """What taking it would do, each with whether that is a cause for worry."""
    opens: Wish | None = None
    """The form behind a tap on its text."""
    press: BuilderButton | None = None
    stepper: Stepper | None = None
    further: Sequence[BuilderButton] = ()
    taken: bool = False
    source: Message | None = None
    """The library that it is from, which tells entries of one name apart."""


class Group(NamedTuple):
    title: Message
    lines: Sequence[BuilderLine]
    presses: Sequence[BuilderButton] = ()
    remark: Message | None = None


class BuilderStep(NamedTuple):
    key: str
    owned: Callable[[], Sequence[Group]]
    pickers: Mapping[str, Callable[[Any], BuilderLine | None]] = EMPTY
    """The kinds of catalogue entry on offer, each with what makes a line of an entry or leaves it out."""
    watched: Sequence[str] = ()
    """The sheet's values that join the running budget."""
    glance: Sequence[str] = ()
    """The sheet's values that show what the choices add up to."""
    hint: Message | None = None
    """Why there may be nothing to choose."""


class BuilderLayout(ABC):
    """The steps for one character, as one person may take them."""

    budget: str
    """The sheet's value that holds the points or the reputation left."""

    def __init__(self, character: Character, sheet: Sheet, *, gm: bool) -> None:
        self.ruleset, self.creating, self.values = character.ruleset, character.creating, sheet.values
        self.funds = game(character.ruleset).funds(character)
        self.may_revise = gm or character.creating
        """Whether what was bought with points or reputation can be given back."""

    @abstractmethod
    def steps(self) -> list[BuilderStep]: ...

    @property
    @abstractmethod
    def obstacles(self) -> Sequence[Message]: ...

    @property
    def left(self) -> Number:
        return self.values[self.budget].value.total

    def described(self, kind: str, entry: Any) -> BuilderLine:
        return BuilderLine(
            entry.label, facts=facts(kind, entry, self.ruleset), note=next(iter(texts(entry)), None)
        )

    def for_sale(self, kind: str, entry: Any, action: Wish, *, at_once: bool = True) -> BuilderLine:
        price = entry.price
        line = offered(self.described(kind, entry), action, at_once=at_once and self.creating)
        return line._replace(cost=priced(price), dear=(price or 0) > self.funds)

    def returnable(self, line: BuilderLine, action: Wish) -> BuilderLine:
        """In creation one tap gives it back. Later a form shows what that brings."""
        label = msg("builders.give_back" if self.creating else "builders.part_with", name=line.label)
        return line._replace(press=BuilderButton(action, label, self.creating, "close"), taken=True)


def offered(line: BuilderLine, action: Wish, *, at_once: bool = True) -> BuilderLine:
    return line._replace(
        opens=action, press=BuilderButton(action, msg("builders.take", name=line.label), at_once, "plus")
    )


def priced(price: Number | None) -> Message:
    return msg("builders.no_price") if price is None else msg("builders.price", amount=price)


def counted(line: BuilderLine, count: Number) -> BuilderLine:
    """Marks an entry of which the character already has copies."""
    return line._replace(marks=[(msg("builders.owned", count=count), False), *line.marks]) if count else line
