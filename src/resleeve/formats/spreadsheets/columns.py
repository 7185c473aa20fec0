"""The columns of a sheet of implants or of morphs, and how their cells are read and written."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.model import json_number
from resleeve.core.numbers import MONEY
from resleeve.formats.documents import parse
from resleeve.formats.spreadsheets import phrases
from resleeve.formats.spreadsheets.numbers import Notation
from resleeve.formats.vocabulary import ACTIVATIONS, EPOCHS, RARITIES, TYPES, Vocabulary, fold
from resleeve.text import say

MORPH_KINDS = Vocabulary(
    "eclipse.choice.",
    (),
    {"biomorph": "bio", "synthmorph": "synth|Synthomorph", "pod": "pod morph", "infomorph": "info"},
)
MORE = "more"
"""The column for all that has none of its own, as JSON or YAML."""
DEFAULT = object()
_NOTHING = ("", "none", "no", "n a", "kein", "keine", "keins", "nein", "ohne", "entfallt")
_POINTS = "pt|pts|point|points|punkt|punkte|pkt"
_ERROR = re.compile(
    r"#(?:N/A|NV|REF!|BEZUG!|VALUE!|WERT!|DIV/0!|NAME\?|NUM!|ZAHL!|NULL!|##+)|(?:Err|Fehler):\d+"
)

Value = str | Fraction


@dataclass(frozen=True)
class Setting:
    """What a cell needs to know of its sheet."""

    notation: Notation = field(default_factory=Notation)
    gurps: bool = False
    notes: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class Column:
    path: tuple[str, ...]
    """Where its value goes in the entry's data."""
    parse: Callable[[Value, Setting], Any]
    write: Callable[[Any, str], Any] = lambda value, language: value
    units: str | None = None
    """For a column of numbers: what may stand beside them."""

    def read(self, cell: Value, setting: Setting) -> Any:
        if isinstance(cell, str) and _ERROR.fullmatch(cell.strip()):
            raise InputError(msg("spreadsheets.error_cell", error=cell.strip()[:30]))
        return self.parse(cell, setting)


def text_of(cell: Value) -> str:
    if isinstance(cell, Fraction):
        return str(json_number(cell))
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", cell)).strip().strip("\u200b\ufeff")


def _says_nothing(cell: Value) -> bool:
    """A dash, or a word such as `none`. A question mark says something else."""
    return isinstance(cell, str) and "?" not in cell and fold(cell[:40]) in _NOTHING and len(cell) < 40


def _line(*path: str) -> Column:
    return Column(path, lambda cell, setting: " ".join(text_of(cell).split()))


def _prose(*path: str) -> Column:
    return Column(path, lambda cell, setting: text_of(cell))


def _number(name: str, units: str, *, whole: bool = True, nothing: Any = DEFAULT) -> Column:
    def read(cell: Value, setting: Setting) -> Any:
        is_dash = isinstance(cell, str) and not cell.strip(" -–—−\xa0€$")
        if is_dash or (nothing is not DEFAULT and _says_nothing(cell)):
            return nothing
        number = setting.notation.read(cell, units, setting.notes)
        if whole and number.denominator != 1:
            given = msg("input.quoted", text=text_of(cell))
            raise InputError(msg("input.but_got", expected=msg("input.whole_number"), given=given))
        return int(number) if number.denominator == 1 else round(number, 12)

    return Column((name,), read, units=units)


def _choice(name: str, vocabulary: Vocabulary, *, own: bool = False) -> Column:
    def read(cell: Value, setting: Setting) -> Any:
        word = " ".join(text_of(cell).split())
        if not word.strip("-–—"):
            return DEFAULT
        if own and vocabulary.get(word) is None:
            setting.notes.append(msg("spreadsheets.own_type", word=word[:60]))
            return word
        return phrases.key_of(word, vocabulary)

    return Column((name,), read, lambda key, language: say(vocabulary.label(key), language))


def _phrase(name: str, read: Callable[[str, Setting], Any], write: Callable[[Any, str], str]) -> Column:
    def parse(cell: Value, setting: Setting) -> Any:
        return DEFAULT if _says_nothing(cell) or text_of(cell) == "0" else read(text_of(cell), setting)

    return Column((name,), parse, write)


def _slots(name: str) -> Column:
    return _phrase(name, lambda text, setting: phrases.read_slots(text), phrases.write_slots)


def _more(cell: Value, setting: Setting) -> Any:
    text = text_of(cell)
    data = parse(text if text.startswith("{") or "\n" in text else f"{{{text}}}").data
    if not isinstance(data, Mapping):
        raise InputError(msg("input.mapping"))
    return data


def _fatigue(cell: Value, setting: Setting) -> Any:
    return DEFAULT if fold(text_of(cell)) == "ht" else _number("fp", "fp", nothing=None).parse(cell, setting)


_LAST = {
    "rules": _prose("rules"),
    "name_de": _line("translations", "de", "name"),
    "rules_de": _prose("translations", "de", "rules"),
    "id": _line("id"),
    MORE: Column((), _more, lambda data, language: json.dumps(data, ensure_ascii=False)),
}
COLUMNS: Mapping[str, Mapping[str, Column]] = {
    "implants": {
        "name": _line("name"),
        "type": _choice("type", TYPES, own=True),
        "price": _number("price", MONEY, whole=False),
        "rarity": _choice("rarity", RARITIES),
        "strain": _number("strain", f"{_POINTS}|strain|biolast|bl"),
        "energy": _number("energy", "ma|mah|milliampere|milliamps"),
        "activation": _choice("activation", ACTIVATIONS),
        "charges": _number(
            "charges", "x|×|charge|charges|use|uses|ladung|ladungen|mal|pcs|stk", nothing=None
        ),
        "slots": _phrase(
            "placements", lambda text, _: phrases.read_placements(text), phrases.write_placements
        ),
        "effects": _phrase(
            "effects", lambda text, s: phrases.read_effects(text, gurps=s.gurps), phrases.write_effects
        ),
        "rules": _LAST["rules"],
        "adds_slots": _slots("adds_slots"),
        "epochs": _phrase(
            "epochs",
            lambda text, setting: phrases.read_epochs(text),
            lambda keys, language: say([EPOCHS.label(key) for key in keys], language),
        ),
        "description": _prose("description"),
        "description_de": _prose("translations", "de", "description"),
        **_LAST,
    },
    "morphs": {
        "name": _line("name"),
        "type": _choice("kind", MORPH_KINDS),
        "price": _number("price", MONEY, whole=False, nothing=None),
        **{name: _number(name, name) for name in ("st", "dx", "ht", "hp")},
        "fp": Column(("fp",), _fatigue, lambda fp, language: {"ht": "", None: "–"}.get(fp, fp), "fp"),
        "move": _number("move", "yd|yds|yard|yards|m", whole=False),
        "dr": _number("dr", "dr"),
        "effects": _phrase(
            "bonuses", lambda text, _: phrases.read_effects(text, gurps=True), phrases.write_effects
        ),
        "traits": _phrase("traits", lambda text, setting: phrases.read_traits(text), phrases.write_traits),
        "slots": _slots("slots"),
        "size": _number("size", "sm"),
        "points": _number("points", f"{_POINTS}|cp", whole=False),
        **_LAST,
    },
}
