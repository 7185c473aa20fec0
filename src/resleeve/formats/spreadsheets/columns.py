"""The columns of a spreadsheet, and how their cells are read and written."""

import json
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pkgutil import resolve_name
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.model import json_number
from resleeve.formats.catalogue import KINDS
from resleeve.formats.documents import parse
from resleeve.formats.spreadsheets import phrases
from resleeve.formats.spreadsheets.numbers import Notation
from resleeve.formats.vocabulary import Vocabulary, fold
from resleeve.text import say

MORE = "more"
"""The column for all that has none of its own, as JSON or YAML."""
DEFAULT = object()
_NOTHING = ("", "none", "no", "n a", "kein", "keine", "keins", "nein", "ohne", "entfallt")
POINTS = "pt|pts|point|points|punkt|punkte|pkt"
_ERROR = re.compile(
    r"#(?:N/A|NV|REF!|BEZUG!|VALUE!|WERT!|DIV/0!|NAME\?|NUM!|ZAHL!|NULL!|##+)|(?:Err|Fehler):\d+"
)

CellValue = str | Fraction


@dataclass(frozen=True)
class Context:
    """How the cells of a table are to be read, and a list for notes on the cell."""

    notation: Notation = field(default_factory=Notation)
    ruleset: str | None = None
    notes: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class Column:
    """How one column is read and written."""

    path: tuple[str, ...]
    """Where its value goes in the entry's data."""
    parse: Callable[[CellValue, Context], Any]
    write: Callable[[Any, str], Any] = lambda value, language: value
    units: str | None = None
    """For a column of numbers: what may stand beside them."""
    omit_empty_default: bool = False
    """A default of 0 or null is not written."""

    def read(self, cell: CellValue, context: Context) -> Any:
        if isinstance(cell, str) and _ERROR.fullmatch(cell.strip()):
            raise InputError(msg("spreadsheets.error_cell", error=cell.strip()[:30]))
        return self.parse(cell, context)


@dataclass(frozen=True)
class Layout:
    """How one kind of entry is written as a table."""

    columns: Mapping[str, Column]
    always_written: int
    """So many of the first columns are written even if they are empty."""
    other_titles: Mapping[str, tuple[str, str]]
    """By column: more English and German titles, as `a|b`."""
    types: Vocabulary | None = None
    """Words in the `type` column that identify this layout when the titles do not."""
    blank: Mapping[str, Any] = field(default_factory=dict)
    """What an empty cell means, where that is not the model's default."""
    warnings: Callable[[Any, Mapping[str, Any], Container[str]], Iterable[tuple[str, Message]]] | None = None
    """From an entry, its data and the table's columns: likely mistakes, each with its column."""


@cache
def layouts() -> Mapping[str, Layout]:
    """By kind of entry, for the kinds that a spreadsheet can hold."""
    return {name: resolve_name(kind.spreadsheet) for name, kind in KINDS.items() if kind.spreadsheet}


def text_of(cell: CellValue) -> str:
    if isinstance(cell, Fraction):
        return str(json_number(cell))
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", cell)).strip().strip("\u200b\ufeff")


def _says_nothing(cell: CellValue) -> bool:
    """Whether the cell is a dash or a word such as `none`. A question mark is not."""
    return isinstance(cell, str) and "?" not in cell and fold(cell[:40]) in _NOTHING and len(cell) < 40


def line_column(*path: str) -> Column:
    return Column(path, lambda cell, context: " ".join(text_of(cell).split()))


def prose_column(*path: str) -> Column:
    return Column(path, lambda cell, context: text_of(cell))


def number_column(name: str, units: str, *, whole: bool = True, nothing: Any = DEFAULT) -> Column:
    def read(cell: CellValue, context: Context) -> Any:
        is_dash = isinstance(cell, str) and not cell.strip(" -–—−\xa0€$")
        if is_dash or (nothing is not DEFAULT and _says_nothing(cell)):
            return nothing
        number = context.notation.read(cell, units, context.notes)
        if whole and number.denominator != 1:
            given = msg("input.quoted", text=text_of(cell))
            raise InputError(msg("input.but_got", expected=msg("input.whole_number"), given=given))
        return int(number) if number.denominator == 1 else round(number, 12)

    return Column((name,), read, units=units)


def choice_column(name: str, vocabulary: Vocabulary, *, own: bool = False) -> Column:
    def read(cell: CellValue, context: Context) -> Any:
        word = " ".join(text_of(cell).split())
        if not word.strip("-–—"):
            return DEFAULT
        if own and vocabulary.get(word) is None:
            context.notes.append(msg("spreadsheets.own_type", word=word[:60]))
            return word
        return phrases.key_of(word, vocabulary)

    return Column((name,), read, lambda key, language: say(vocabulary.label(key), language))


def phrase_column(name: str, read: Callable[[str, Context], Any], write: Callable[[Any, str], str]) -> Column:
    def parse(cell: CellValue, context: Context) -> Any:
        return DEFAULT if _says_nothing(cell) or text_of(cell) == "0" else read(text_of(cell), context)

    return Column((name,), parse, write)


def slots_column(name: str) -> Column:
    return phrase_column(name, lambda text, context: phrases.read_slots(text), phrases.write_slots)


def _more(cell: CellValue, context: Context) -> Any:
    text = text_of(cell)
    data = parse(text if text.startswith("{") or "\n" in text else f"{{{text}}}").data
    if not isinstance(data, Mapping):
        raise InputError(msg("input.mapping"))
    return data


LAST_COLUMNS = {
    "rules": prose_column("rules"),
    "name_de": line_column("translations", "de", "name"),
    "rules_de": prose_column("translations", "de", "rules"),
    "id": line_column("id"),
    MORE: Column((), _more, lambda data, language: json.dumps(data, ensure_ascii=False)),
}
"""Every layout ends with these."""
OTHER_TITLES = {
    "name": (
        "implant|morph|body modification|title",
        "Bezeichnung|Implantat|Körpermodifikation|Modifikation",
    ),
    "type": ("kind|category", "Art|Kategorie"),
    "price": ("cost|costs|credits", "Kosten|Kaufpreis"),
    "slots": (
        "slot|placements|placement|sockets|location|locations",
        "Befestigungspunkt|Befestigung|Einbauort|Einbauorte",
    ),
    "effects": ("effect|bonuses|bonus|modifiers", "Effekt|Wirkung|Boni|Modifikatoren"),
    "rules": ("rule|rules text", "Regel|Regeltext|Sonderregeln"),
}
"""For the columns that layouts share."""
