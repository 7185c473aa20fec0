"""Makes a new character, blank or from a ready-made one."""

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.validation import unknown
from resleeve.library.starter import ready_characters
from resleeve.rules.common.character import Character
from resleeve.rules.games import RULESETS, build_character, game


def new_character(start: str, name: str | None) -> Character:
    """A blank character of the ruleset `start`, or a copy of the ready character with that id."""
    start = start.casefold()
    if start in RULESETS:
        if name is None:
            raise InputError(msg("input.missing")).inside("name")
        checked = build_character({"ruleset": start, "name": name})
        blank: Character = game(start).new(checked.name, game(start).campaign_options())
        return blank
    ready = ready_characters()
    if start not in ready:
        raise InputError(unknown(start, (*RULESETS, *ready)))
    return ready[start] if name is None else build_character({**ready[start].to_data(), "name": name})
