"""Makes a new character, blank, from a ready-made one or from a foe."""

from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.validation import unknown
from resleeve.formats.catalogue import Catalogue
from resleeve.formats.game_foes import game_foes
from resleeve.library.catalogue_set import CatalogueSet
from resleeve.library.foes import FOES, checked_count, copy_names
from resleeve.library.starter import ready_characters, starter_entries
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


def new_characters(
    start: str | None,
    name: str | None = None,
    count: int = 1,
    *,
    stat_block: str | None = None,
    homebrew: tuple[Catalogue, ...] = (),
    language: str = "en",
) -> list[Character]:
    """Numbered copies of a `new_character`, of the catalogues' foe `start`, or of a stat block's."""
    count = checked_count(count)
    if stat_block is None and start is not None and start.casefold() in (*RULESETS, *ready_characters()):
        first = new_character(start, name)
    else:
        ruleset, foe = _read(start, stat_block) if stat_block is not None else _found(start or "", homebrew)
        first = game_foes(ruleset).character(foe, language)
        first = first if name is None else build_character({**first.to_data(), "name": name})
    return [first.replace(name=one) for one in copy_names(first.name, count)]


def _read(ruleset: str | None, stat_block: str) -> tuple[str, Any]:
    ruleset = (ruleset or next(key for key in RULESETS if game_foes(key).reads_stat_blocks)).casefold()
    if ruleset not in RULESETS:
        raise InputError(unknown(ruleset, RULESETS))
    return ruleset, game_foes(ruleset).read(stat_block)


def _found(reference: str, homebrew: tuple[Catalogue, ...]) -> tuple[str, Any]:
    try:
        foe = CatalogueSet(*homebrew).get(FOES, reference)
    except InputError as error:
        if error.problems[0].cause.code == "library.ambiguous":
            raise
        starts = (*RULESETS, *ready_characters(), *(one.id for one in starter_entries(FOES).foes))
        raise InputError(unknown(reference, starts)) from None
    return next(key for key in RULESETS if Catalogue.gather([(FOES, foe)]).for_game(key)), foe
