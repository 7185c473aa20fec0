"""Reads the attributes and skills that a player names off a character's sheet."""

from collections.abc import Callable, Iterable
from typing import Any

from resleeve.advice.game_advice import SheetValue, advice_for
from resleeve.core.errors import InputError
from resleeve.core.messages import LANGUAGES, Message, verbatim
from resleeve.core.model import Number
from resleeve.core.validation import unknown
from resleeve.rules.common.character import Character
from resleeve.rules.common.ids import slug
from resleeve.rules.games import sheet
from resleeve.rules.implants.implant import Design
from resleeve.text import say


class ValueReader:
    """Takes values by their keys, or by their names in either language. Raises `InputError` for any other."""

    def __init__(self, character: Character, names: Iterable[str], catalogue: Iterable[Design] = ()) -> None:
        known = sheet_values(character)
        effects = {key for entry in catalogue for key in entry.effects}
        self._found = {name: _find(character, name, known, effects) for name in names}

    def label(self, name: str) -> Message:
        return self._found[name].label

    def levels(self, character: Character) -> dict[str, Number | None]:
        own = sheet(character)
        return {name: value.read(own) for name, value in self._found.items()}

    def read(self, character: Character) -> dict[str, Number]:
        """The levels, with 0 for what cannot be used."""
        return {name: level or 0 for name, level in self.levels(character).items()}


def sheet_values(character: Character) -> list[SheetValue]:
    return list(advice_for(character.ruleset).sheet_values(character))


def _find(character: Character, name: str, known: list[SheetValue], effects: set[str]) -> SheetValue:
    wanted = slug(name.replace("_", " "))
    tests: list[Callable[[SheetValue], bool]] = [
        lambda one: one.name == name,
        lambda one: slug(one.name.replace("_", " ")) == wanted,
        lambda one: any(slug(say(one.label, language)) == wanted for language in LANGUAGES),
    ]
    for test in tests:
        if found := next(filter(test, known), None):
            return found
    if found := advice_for(character.ruleset).find_value(character, name):
        return found
    if name not in effects:
        raise InputError(unknown(name, [one.name for one in known])).inside("maximize")

    def homebrew_effect(sheet: Any) -> Any:
        return sum(term.amount for term in sheet.body.effects.get(name, ()))

    return SheetValue(name, verbatim(name), homebrew_effect)
