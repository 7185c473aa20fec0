"""Makes distinctly named characters of a foe or of an NPC."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from resleeve.core import limits
from resleeve.core.model import AS_WRITTEN, Model
from resleeve.core.validation import validate
from resleeve.formats.game_foes import game_foes
from resleeve.rules.common.character import Character

FOES = "foes"
"""The kind of catalogue entry."""
MOST_COPIES = 50
Copies = Annotated[int, Field(ge=1, le=MOST_COPIES), AS_WRITTEN]
_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,6})")
_LONGEST_STEM = limits.NAME - 8


class _Counted(Model):
    count: Copies


def checked_count(count: object) -> int:
    """A number of copies. Raises `InputError`."""
    return validate(_Counted, {"count": count}).count


def stem_of(name: str) -> str:
    """The name without its number.

    >>> stem_of("Ghoul 12"), stem_of("R2")
    ('Ghoul', 'R2')
    """
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def number_in(name: str, stem: str) -> int | None:
    """Which copy of `stem` has this name, if any does. One without a number is the first."""
    if name.casefold() == stem.casefold():
        return 1
    found = _NUMBERED.fullmatch(name)
    return int(found[2]) if found and found[1].casefold() == _shortened(stem).casefold() else None


def _shortened(stem: str) -> str:
    return stem[:_LONGEST_STEM].rstrip()


def copy_names(stem: str, count: int, taken: Iterable[str] = ()) -> list[str]:
    """Names that go on from those that are taken. The only one of its kind needs no number.

    >>> copy_names("Ghoul", 2, ["Ghoul 1", "Ghoul 3", "Rat 9"]), copy_names("Ghoul", 1)
    (['Ghoul 4', 'Ghoul 5'], ['Ghoul'])
    """
    numbers = [number for name in taken if (number := number_in(name, stem)) is not None]
    if count == 1 and not numbers:
        return [stem]
    first = max(numbers, default=0) + 1
    return [f"{_shortened(stem)} {number}" for number in range(first, first + count)]


def renamed(foe: Any, name: str) -> Any:
    """The foe under another name, in every language."""
    texts = {code: {k: v for k, v in one.items() if k != "name"} for code, one in foe.translations.items()}
    return foe.replace(name=name, translations={code: one for code, one in texts.items() if one})


def foe_characters(
    ruleset: str, foe: Any, count: int = 1, *, taken: Iterable[str] = (), language: str = "en"
) -> list[Character]:
    """`count` characters of a catalogue's foe, with names that are not `taken`."""
    character = game_foes(ruleset).character(foe, language)
    return [character.replace(name=name) for name in copy_names(character.name, count, taken)]
