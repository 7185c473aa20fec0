"""Reads the attributes and skills that a player names off a character's sheet."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.messages import LANGUAGES, Message, verbatim
from resleeve.core.model import Number
from resleeve.core.validation import unknown
from resleeve.rules.common.character import Character
from resleeve.rules.common.ids import slug
from resleeve.rules.games import sheet
from resleeve.rules.implants.implant import Design
from resleeve.text import say

Reader = Callable[[Any], Number | None]
Readable = tuple[str, Message, Reader]
"""A name, its label, and how to read it from a sheet. A skill that cannot be used at all reads as None."""


class ValueReader:
    """Takes a value's key, or its name in either language. Raises `InputError` for any other."""

    def __init__(self, character: Character, names: Iterable[str], catalogue: Iterable[Design] = ()) -> None:
        known = list(readables(character))
        effects = {key for entry in catalogue for key in entry.effects}
        self._found = {name: _find(character, name, known, effects) for name in names}

    def label(self, name: str) -> Message:
        return self._found[name][1]

    def levels(self, character: Character) -> dict[str, Number | None]:
        read_from = sheet(character)
        return {name: reader(read_from) for name, (_, _, reader) in self._found.items()}

    def read(self, character: Character) -> dict[str, Number]:
        return {name: level or 0 for name, level in self.levels(character).items()}


def readables(character: Character) -> Iterator[Readable]:
    """What is worth offering: attributes, skills, and the figures that a body can change."""
    return _eclipse(character) if character.ruleset == "eclipse" else _phasesix(character)


def _find(character: Character, name: str, known: list[Readable], effects: set[str]) -> Readable:
    wanted = slug(name.replace("_", " "))
    tests: list[Callable[[Readable], bool]] = [
        lambda one: one[0] == name,
        lambda one: slug(one[0].replace("_", " ")) == wanted,
        lambda one: any(slug(say(one[1], language)) == wanted for language in LANGUAGES),
    ]
    for test in tests:
        if found := next(filter(test, known), None):
            return found
    if character.ruleset == "eclipse" and (
        found := _gurps_skill(sheet(character), name.removeprefix("skill."))
    ):
        return found
    if name in effects:  # a group's own figure, which only its implants know
        return name, verbatim(name), lambda on: sum(term.amount for term in on.body.effects.get(name, ()))
    raise InputError(unknown(name, [one[0] for one in known])).inside("maximize")


def _phasesix(character: Any) -> Iterator[Readable]:
    from resleeve.rules.phasesix.entries.keys import EFFECT_KEYS
    from resleeve.rules.phasesix.sheet import PhaseSixSheet, label

    for key in dict.fromkeys((*EFFECT_KEYS, *PhaseSixSheet(character).knowledge, "rest_dice", "walk", "run")):
        yield key, label(key), lambda on, key=key: on[key]  # type: ignore[misc]


def _eclipse(character: Any) -> Iterator[Readable]:
    from resleeve.core.messages import msg
    from resleeve.rules.eclipse.attributes import attribute_label
    from resleeve.rules.eclipse.ego import SENSES
    from resleeve.rules.eclipse.sheet import ATTRIBUTE_KEYS, EclipseSheet, total

    for id in (*ATTRIBUTE_KEYS, "basic_speed", *SENSES):
        yield id, attribute_label(id), lambda on, id=id: total(on.attribute(id))  # type: ignore[misc]
    yield "move", msg("eclipse.move"), lambda on: total(on.move)
    yield "dodge", msg("eclipse.dodge"), lambda on: total(on.dodge)
    yield "dr", msg("eclipse.dr"), lambda on: on.dr().total if on.character.shell else None
    yield "fright_check", msg("eclipse.fright_target"), lambda on: on.fright_target().total
    own = EclipseSheet(character)
    yield from filter(None, (_gurps_skill(own, ability.name) for ability in own.skills))


def _gurps_skill(own: Any, name: str) -> Readable | None:
    """A learned skill, or a known one at its default."""
    from resleeve.rules.eclipse.sheet import total

    ability = own.skill(name)
    return (name, ability.skill.label, lambda on: total(on.skill(name).level)) if ability else None
