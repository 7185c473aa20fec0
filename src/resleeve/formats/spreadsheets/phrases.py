"""Reads and writes cells that hold a list: `left leg 1 or right leg 1`, `Schießen +2, Kraft +1`."""

import re
from collections.abc import Iterator, Mapping

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.numbers import tidy
from resleeve.formats.effects import effect_key, effect_word
from resleeve.formats.vocabulary import EPOCHS, REGIONS, Vocabulary
from resleeve.text import say

_OR = re.compile(r"\b(?:or|oder|bzw)\b\.?|[|/]", re.IGNORECASE)
_AND = r"\b(?:and|und|sowie)\b|[&+,;\n]"
_EITHER_SIDE = re.compile(
    r"\b(left|link\w{1,2}|right|recht\w{1,2}) ?(?:\bor\b|\boder\b|/) ?"
    r"(left|link\w{1,2}|right|recht\w{1,2})( \w+[ :(]*\d*\)?)",
    re.IGNORECASE,
)
_SLOT = re.compile(
    r"(?:(\d{1,6}) ?[x×]? ?)?(\D+?)(?: ?[x×]?[ :=(]*(\d{1,6})(?:[.,]00?)?\)?(?: ?(?:slots?|BP))?)?\.?"
)
_AMOUNT = r"([+-] ?\d{1,6}|\b\d{1,6})(?: ?(?:dice|die|Würfel)\b)?"
_NAME_FIRST = re.compile(rf"(?:(?:and|und|&) )?(\D+?)[ :=]*(?:\({_AMOUNT}\)|{_AMOUNT})\.? ?")
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT} ?(?:(?:to|on|auf) )?(\D+?)(?: (?:and|und|&))? ?(?=[+-] ?\d|$)")
_LONGEST = 2_000


def pieces(text: str, separators: str = r"[,;\n]") -> Iterator[str]:
    """Splits a cell at the separators that are not between brackets."""
    if len(text) > _LONGEST:
        raise InputError(msg("input.text_too_long", limit=_LONGEST))
    found = re.split(rf"(?:{separators})(?![^()]*\))", tidy(text), flags=re.IGNORECASE)
    for piece in filter(None, (" ".join(piece.split()) for piece in found)):
        if len(piece) > limits.NAME:
            raise InputError(msg("input.text_too_long", limit=limits.NAME))
        yield piece


def key_of(word: str, vocabulary: Vocabulary) -> str:
    if (key := vocabulary.get(word)) is None:
        raise InputError(vocabulary.unknown(word.strip()))
    return key


def read_slots(text: str, *, counted: bool = False) -> dict[str, int]:
    """A region without a number takes one slot, unless other regions in the cell have theirs."""
    slots: dict[str, int] = {}
    text = re.sub(r"(?<=[^\W\d]) ?\+(?=\d)", " ", tidy(text))
    for piece in pieces(text, _AND):
        found = _SLOT.fullmatch(piece)
        amount = found and (found[1] or found[3])
        if not found or (found[1] and found[3]) or "-" in found[2][-1:] + found[2][:1]:
            raise InputError(msg("spreadsheets.no_slots", text=piece[:60]))
        region = key_of(found[2], REGIONS)
        if not amount and (counted or re.search(r"\d", text)):
            raise InputError(msg("spreadsheets.no_slots", text=piece[:60]))
        if region in slots:
            raise InputError(msg("input.duplicate", word=found[2].strip()))
        slots[region] = int(amount or 1)
    return slots


def read_placements(text: str) -> list[dict[str, int]]:
    if len(text) > _LONGEST:
        raise InputError(msg("input.text_too_long", limit=_LONGEST))
    text = _EITHER_SIDE.sub(r"\1\3 or \2\3", tidy(text))
    ways = [read_slots(way, counted=bool(re.search(r"\d", text))) for way in _OR.split(text)]
    if not all(ways):
        raise InputError(msg("spreadsheets.no_slots", text=text[:60]))
    return [way for index, way in enumerate(ways) if way not in ways[:index]]


def write_slots(slots: Mapping[str, int], language: str) -> str:
    return ", ".join(f"{say(REGIONS.label(region), language)} {count}" for region, count in slots.items())


def write_placements(placements: list[dict[str, int]], language: str) -> str:
    return f" {say(msg('spreadsheets.or'), language)} ".join(write_slots(way, language) for way in placements)


def read_epochs(text: str) -> list[str]:
    if text.strip().casefold() in ("all", "any", "alle"):
        return []
    return list(dict.fromkeys(key_of(piece, EPOCHS) for piece in pieces(text, rf"{_AND}|{_OR.pattern}")))


def read_effects(text: str, ruleset: str | None) -> dict[str, int]:
    """Reads `shooting +2, stealth -1`. `ruleset` decides if several games use a word."""
    effects: dict[str, int] = {}
    for piece in pieces(text):
        for word, amount in _amounts(piece):
            if (key := effect_key(word, ruleset)) in effects:
                raise InputError(msg("input.duplicate", word=word))
            effects[key] = int(amount.replace(" ", ""))
    return effects


def _amounts(piece: str) -> Iterator[tuple[str, str]]:
    amount_first, at = piece[0] in "+-0123456789", 0
    while at < len(piece):
        found = (_AMOUNT_FIRST if amount_first else _NAME_FIRST).match(piece, at)
        if not found:
            raise InputError(msg("spreadsheets.no_effect", text=piece[:60]))
        yield (found[2], found[1]) if amount_first else (found[1], found[2] or found[3])
        at = found.end()


def write_effects(effects: Mapping[str, int], language: str) -> str:
    return ", ".join(f"{say(effect_word(key), language)} {amount:+}" for key, amount in effects.items())
