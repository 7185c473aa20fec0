"""A character to play with from Python."""

from collections.abc import Mapping
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any
from warnings import warn

from resleeve.api.step import Step
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import LANGUAGES, msg
from resleeve.core.validation import unknown
from resleeve.dice import Rolled
from resleeve.formats.character_files import load_character, save_character
from resleeve.formats.characters import from_document, to_document
from resleeve.formats.files import locked
from resleeve.formats.reports import sheet_report
from resleeve.library.actions import action_from
from resleeve.library.new_characters import new_character
from resleeve.rules.common.action import Action, Context
from resleeve.rules.common.character import Character as State
from resleeve.rules.games import game, sheet
from resleeve.rules.table import Table
from resleeve.text import plain, say

_Change = list[tuple["Character", State]]
"""Those whom one action touched, each with their state before it."""


class Character:
    """A character of either game, made from the data of a character file.

    >>> ada = Character({"ruleset": "phasesix", "name": "Ada", "attributes": {"endurance": 3}})
    >>> ada
    <Character 'Ada' (phasesix)>
    >>> ada.sheet["attributes"]["endurance"]
    3

    `seed` makes the dice that the program rolls repeatable. `language` is "en" or "de".
    """

    def __init__(self, data: Mapping[str, Any], *, seed: int | None = None, language: str = "en") -> None:
        if language not in LANGUAGES:
            raise InputError(unknown(str(language), LANGUAGES)).inside("language")
        if not (seed is None or isinstance(seed, int | float | str | bytes | bytearray)):
            raise InputError(msg("input.whole_number")).inside("seed")
        self._state = from_document(data)
        self._dice = Rolled(seed)
        self._language = language
        self._history: list[_Change] = []
        self._path: Path | None = None
        self._met: dict[str, Character] = {}

    def __repr__(self) -> str:
        return f"<Character {self.name!r} ({self.ruleset})>"

    @property
    def name(self) -> str:
        return self._state.name

    @property
    def ruleset(self) -> str:
        return self._state.ruleset

    @property
    def sheet(self) -> dict[str, Any]:
        """The derived values, as `resleeve sheet --json` gives them."""
        figures: dict[str, Any] = plain(sheet_report(self._state), self._language)
        return figures

    @property
    def actions(self) -> tuple[str, ...]:
        """The names that `act` takes."""
        return tuple(sorted(game(self.ruleset).actions))

    def explain(self, key: str) -> str:
        """Why a value is what it is. The keys are those of `sheet["breakdowns"]`.

        >>> heart = {"name": "Cyberheart", "effects": {"endurance": 1}}
        >>> Character({"ruleset": "phasesix", "name": "Ada", "implants": [heart]}).explain("endurance")
        'Endurance 2 = 1 base + 1 Cyberheart'
        """
        values = sheet(self._state).values
        if key not in values:
            raise InputError(unknown(str(key), values))
        return say(values[key].explain(), self._language)

    def act(self, do: str, /, **arguments: Any) -> Step:
        """Does one action. If it raises `Refused` or `InputError`, no character has changed.

        `dice` are those rolled at the table; without them the program rolls. An argument may be another
        `Character`, such as a surgeon, or the id or name of a catalogue entry. The caller is the GM, so what
        only the GM may allow goes ahead, with a `UserWarning`.

        >>> ada = Character({"ruleset": "phasesix", "name": "Ada", "attributes": {"endurance": 3}})
        >>> ada.act("check", attribute="endurance", dice=[5, 2, 3]).result["successes"]
        1
        """
        others: dict[str, Character] = {}
        action = _action({**arguments, "do": do}, self.ruleset, others)
        self._met |= others
        cast = {str(id(who)): who for who in (self, *self._met.values())}
        aliases = {reference: str(id(who)) for reference, who in self._met.items()}
        table = Table({key: who._state for key, who in cast.items()}, aliases=aliases)
        outcome = table.apply(str(id(self)), action, self._dice, Context(date=date.today().isoformat()))
        for reason in outcome.warnings:
            warn(say(msg("common.overruled", reason=reason), self._language), stacklevel=2)
        changed = {cast[key]: outcome.table[key] for key in (outcome.actor, *outcome.changed)}
        before = [(who, who._state) for who in changed]
        for who, state in changed.items():
            who._state = state
            who._history.append(before)
        return Step(
            result=plain(outcome.result, self._language),
            sheet=self.sheet,
            log=tuple(say(event.message, self._language) for event in outcome.events),
            created=tuple(self._offspring(outcome.table[key]) for key in outcome.created),
        )

    def _offspring(self, state: State) -> "Character":
        """It rolls from the same dice, so that one seed makes both repeatable."""
        created = Character(to_document(state), language=self._language)
        created._dice = self._dice
        return created

    def undo(self) -> None:
        """Takes the last action back, for everyone whom it changed.

        >>> kestrel = Character({"ruleset": "eclipse", "name": "Kestrel"})
        >>> kestrel.act("shake", stress=3).sheet["stress"]
        3
        >>> kestrel.undo()
        >>> kestrel.sheet["stress"]
        0
        """
        if not self._history:
            raise Refused(msg("cli.nothing_to_undo"))
        last = self._history[-1]
        for who, _ in last:
            if who._history[-1] is not last:
                raise Refused(msg("cli.undo_other_first", name=who.name))
        for who, state in last:
            who._state = state
            who._history.pop()

    def to_data(self) -> dict[str, Any]:
        """The data of a character file, from which `Character` makes a copy.

        >>> Character({"ruleset": "phasesix", "name": "Ada"}).to_data()
        {'version': 1, 'ruleset': 'phasesix', 'name': 'Ada'}
        """
        return to_document(self._state)

    def save(self, path: str | PathLike[str] | None = None) -> None:
        """Writes the character atomically, by default to the file it was last loaded from or saved to.

        A file that is already there keeps its comments and layout.
        """
        target = self._path if path is None else Path(path).absolute()
        if target is None:
            raise InputError(msg("cli.no_path"))
        with locked([target]):
            save_character(self._state, target)
        self._path = target


def _action(step: Mapping[str, Any], ruleset: str, others: dict[str, Character]) -> Action[Any]:
    """Adds the characters that the step names to `others`."""
    named: dict[str, Character] = {}
    action = action_from({key: _referred(value, named) for key, value in step.items()}, ruleset)
    if named.keys() - set(action.references()):
        raise InputError(msg("cli.takes_no_character", do=action.do))
    others.update(named)
    return action


def _referred(value: Any, others: dict[str, Character]) -> Any:
    """The rules know other characters by a reference, which stands in the action's data."""
    if isinstance(value, list | tuple):
        return [_referred(item, others) for item in value]
    if not isinstance(value, Character):
        return value
    others[reference := f"character-{id(value)}"] = value
    return reference


def load(path: str | PathLike[str], *, seed: int | None = None, language: str = "en") -> Character:
    """The character in a YAML or JSON file. Raises `InputError`, with the line and the cause."""
    character = Character(to_document(load_character(Path(path))), seed=seed, language=language)
    character._path = Path(path).absolute()
    return character


def new(start: str, name: str | None = None, *, seed: int | None = None, language: str = "en") -> Character:
    """A blank character of the ruleset `start`, or a copy of the ready character with that id.

    >>> new("eclipse", "Kestrel").sheet["attributes"]["iq"]
    10
    """
    return Character(to_document(new_character(start, name)), seed=seed, language=language)
