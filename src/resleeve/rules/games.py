"""The rulesets, by the name that a file gives. Each is imported when it is first needed."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.plugins import plugins
from resleeve.core.validation import unknown, validate
from resleeve.rules.common.character import Character
from resleeve.rules.common.game import Game
from resleeve.rules.common.sheet import Sheet

RULESETS = tuple(plugins())


@cache
def game(ruleset: str) -> Game[Any]:
    """A game's rules. Raises `InputError` for an unknown ruleset."""
    if ruleset not in RULESETS:
        raise InputError(unknown(ruleset, RULESETS)).inside("ruleset")
    found: Game[Any] = plugins()[ruleset].load("rules")
    return found


def tag(data: Any, key: str) -> str:
    """The text under the key that says which model `data` is."""
    if not isinstance(data, Mapping):
        raise InputError(msg("input.mapping"))
    if key not in data:
        raise InputError(msg("input.missing")).inside(key)
    if not isinstance(data[key], str):
        raise InputError(msg("input.text")).inside(key)
    return str(data[key])


def build_character(data: Any) -> Character:
    """A character from the data of the current format. `formats.characters` reads stored documents."""
    character: Character = validate(game(tag(data, "ruleset")).character, data)
    return character


def sheet(character: Character) -> Sheet:
    return game(character.ruleset).sheet(character)
