"""What characters who play together from Python share: the table's state, and the steps to undo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from typing import Any, Generic, Self, TypeVar

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.core.model import EMPTY
from resleeve.dice import Rolled
from resleeve.rules.batch import TableBatch
from resleeve.rules.common.action import Context
from resleeve.rules.common.character import Character as State
from resleeve.rules.common.character import Options
from resleeve.rules.table import Table
from resleeve.rules.table_state import TableState

_seats = count(1)


class Member(ABC):
    """The part of a `Character` that a party changes."""

    _state: State
    _dice: Rolled
    _party: "Party[Any]"
    _history: "list[Undo[Any]]"
    _seat: str
    """Its id in its own party. A copy of the table keeps it."""

    @abstractmethod
    def _with(self, state: State) -> Self:
        """Another character with the same dice and language."""


M = TypeVar("M", bound=Member)


@dataclass(eq=False)
class Undo(Generic[M]):
    """What it takes to undo one step."""

    party: "Party[M]"
    before: list[tuple[M, State]]
    created: tuple[M, ...]
    states: tuple[TableState, TableState]
    """The table's, before and after."""

    def apply(self) -> None:
        """Raises `Refused` if a later step is in the way."""
        party, seated = self.party, self in self.party.history
        late = [who for who, _ in self.before if who._history[-1] is not self]
        late += [who for who in self.created if seated and who._history]
        if late:
            raise Refused(msg("cli.undo_other_first", name=late[0]._state.name))
        if seated:
            party.state = party.state.reverted(*self.states)
            party.history.remove(self)
            for newcomer in self.created:
                party.state = party.state.following(newcomer._seat, None)
                newcomer._party = Party()
            party.members = [member for member in party.members if member._party is party]
        for who, state in self.before:
            who._state = state
            who._history.pop()
            who._party.follow(who)


@dataclass
class Party(Generic[M]):
    """The members of a `Table`. A character who sits at none has an empty one."""

    members: list[M] = field(default_factory=list)
    history: list[Undo[M]] = field(default_factory=list)
    options: Options | None = None
    dice: Rolled | None = None
    state: TableState = field(default_factory=TableState.model_construct)
    foes: frozenset[str] = frozenset()

    def seat(self, character: M, *, foe: bool = False, seat: str = "") -> None:
        character._party, character._dice = self, self.dice or character._dice
        character._seat = seat or f"seat-{next(_seats)}"
        self.members.append(character)
        self.foes |= {character._seat} if foe else set()
        self.follow(character)

    def follow(self, member: M) -> None:
        """Has the encounter follow a change of the character, if they sit here."""
        if self.members:
            self.state = self.state.following(member._seat, member._state)

    def id_of(self, who: M) -> str:
        return who._seat if who._party is self and self.members else str(id(who))

    def play(
        self, lead: M, command: Callable[[TableBatch], None], guests: Mapping[str, M] = EMPTY
    ) -> tuple[TableBatch, Undo[M]]:
        """Runs a command as one step, with the dice of `lead`. `guests` are known by these references."""
        cast = {self.id_of(who): who for who in (lead, *self.members, *guests.values())}
        aliases = {reference: self.id_of(who) for reference, who in guests.items()}
        table = Table(
            {key: who._state for key, who in cast.items()}, self.options, aliases, self.state, self.foes
        )
        command(batch := TableBatch(table, lead._dice, Context(date=date.today().isoformat())))
        after = batch.table.characters
        touched = {key: cast[key] for key in batch.touched if key in cast}
        created = tuple(lead._with(after[key]) for key in after if key not in cast)
        before, state = self.state, batch.state
        undo = Undo(self, [(who, who._state) for who in touched.values()], created, (before, before))
        for key, who in touched.items():
            who._state = after[key]
            who._history.append(undo)
            if who._party is not self:
                state = state.following(key, None)
                who._party.follow(who)
        if self.members:
            self.state = state
            for newcomer in created:
                self.seat(newcomer, foe=lead._seat in self.foes)
            undo.states = before, self.state
            self.history.append(undo)
        return batch, undo
