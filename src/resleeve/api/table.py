"""A group of characters to play with from Python."""

from collections.abc import Iterator, Mapping
from typing import Any

from resleeve.api.character import Character, Party, Step, dice_from
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.core.validation import validate
from resleeve.formats.characters import from_document
from resleeve.rules.games import game


class Table:
    """Characters of one game who play together. Their actions can name each other.

    Args:
        characters: The members. The table holds these very objects, so they change as it is played.
        options: The campaign's options. If given, they replace each member's own.
        seed: Makes the dice of all members repeatable.

    >>> ada = Character({"ruleset": "phasesix", "name": "Ada"})
    >>> table = Table(ada, Character({"ruleset": "phasesix", "name": "Bob", "wounds": 4}))
    >>> table
    <Table: Ada, Bob>
    >>> _ = table.act("Ada", "first_aid", patient="Bob", dice=[5])
    >>> table["Bob"].stats.wounds
    3
    """

    def __init__(
        self, *characters: Character, options: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> None:
        self._party = Party(dice=None if seed is None else dice_from(seed))
        self._options = options
        self.add(*characters)

    def __repr__(self) -> str:
        return f"<Table: {', '.join(member.name for member in self)}>"

    def _repr_html_(self) -> str:
        from resleeve.api.notebook import html

        return html(((member._state, member._language) for member in self), whole=False)

    def __iter__(self) -> Iterator[Character]:
        return iter(tuple(self._party.members))

    def __len__(self) -> int:
        return len(self._party.members)

    def __contains__(self, who: object) -> bool:
        if isinstance(who, str):
            return any(member.name.casefold() == who.casefold() for member in self)
        return any(member is who for member in self)

    def __getitem__(self, name: str) -> Character:
        """The member of that name, in any case. Raises `KeyError` if there is none, or more than one."""
        found = [member for member in self if member.name.casefold() == str(name).casefold()]
        if len(found) != 1:
            code = "common.ambiguous_character" if found else "common.no_such_character"
            raise KeyError(str(msg(code, name=str(name))))
        return found[0]

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Table) else NotImplemented

    def add(self, *characters: Character) -> None:
        """Seats characters: all of them, or after an error none.

        Raises:
            Refused: One of them plays another game, or already sits at a table.
            InputError: The table's options do not fit one of them.
        """
        if not all(isinstance(one, Character) for one in characters):
            raise InputError(msg("cli.not_a_character")).inside("characters")
        for index, one in enumerate(characters):
            if one._party.members or any(one is earlier for earlier in characters[:index]):
                raise Refused(msg("cli.already_seated", name=one.name))
            if one.ruleset != [*self, *characters][0].ruleset:
                raise Refused(msg("common.different_games", name=one.name))
        states = [one._state for one in characters]
        if self._options is not None and characters:
            states = [from_document({**one.to_data(), "options": self._options}) for one in characters]
            self._party.options = validate(game(characters[0].ruleset).options, self._options)
        for one, state in zip(characters, states, strict=True):
            one._state = state
            self._party.seat(one)

    def act(self, who: Character | str, do: str, /, **arguments: Any) -> Step:
        """Does one action, as `Character.act` does. A character whom it creates joins the table.

        Args:
            who: A member, or their name.
            do: The action's name.
            arguments: Its arguments. Another member can be given by name.
        """
        if who not in self:
            raise Refused(msg("common.no_such_character", name=getattr(who, "name", str(who))))
        try:
            actor = self[who] if isinstance(who, str) else who
        except KeyError:
            raise Refused(msg("common.ambiguous_character", name=who)) from None
        return actor.act(do, **arguments)

    def undo(self) -> None:
        """Takes back the last action of any member.

        >>> table = Table(Character({"ruleset": "eclipse", "name": "Kestrel"}))
        >>> before = table.copy()
        >>> _ = table.act("Kestrel", "shake", stress=3)
        >>> table == before
        False
        >>> table.undo()
        >>> table == before
        True
        """
        if not self._party.history:
            raise Refused(msg("cli.nothing_to_undo"))
        self._party.history[-1].actor.undo()

    def copy(self) -> "Table":
        """A table of copies, on which to try something out. It has nothing to undo."""
        copies = {id(member): member.copy() for member in self}
        for member in self:
            known = ((reference, id(met)) for reference, met in member._met.items())
            copies[id(member)]._met = {reference: copies[key] for reference, key in known if key in copies}
        table = Table(*copies.values(), options=self._options)
        table._party.dice = self._party.dice
        return table

    __copy__ = copy
