"""Numbers as people write them. `1.200` is read by what the rest of the sheet shows, or not at all."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.formats.spreadsheets.grid import Cell

MONEY = (
    "€|$|£|¥|₡|¢r|us$|eur|euro|euros|usd|dollar|dollars|gbp|chf|fr|dm|mark|cr|c|credit|credits|kredits"
    "|gulden|taler|gold|gp|gs|nuyen|yuan"
)
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("’`´", "'") | dict.fromkeys("\u200b\u200e\ufeff")
)
_DIGITS = re.compile(r"[.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][+-]?[0-9]{1,2})?")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_FORMS = {
    point: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<mark>[{group}' ])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*)"
        rf"(?:[{point}](?P<part>[0-9]+))?(?P<power>[eE][+-]?[0-9]+)?"
    )
    for point, group in (".,", ",.")
}


class _Written(NamedTuple):
    negative: bool
    digits: str
    units: list[str]


def tidy(text: str) -> str:
    """With plain digits, spaces and minus signs."""
    return unicodedata.normalize("NFKC", text.translate(_SIGNS)).strip()


def _written(text: str) -> _Written | None:
    if len(text) > 60:
        return None
    text = re.sub(r"(?<=[0-9])[.,]-{1,2}(?![0-9])", "", tidy(text))
    if not (found := _DIGITS.search(text)):
        return None
    around = f"{text[: found.start()]} {text[found.end() :]}"
    signs = re.sub(r"[^-+()±]", "", around)
    units = re.sub(r"[-+()±]", " ", around).casefold().split()
    if signs not in ("", "+", "-", "()") and (signs, found[0]) != ("±", "0"):
        return None
    return _Written(signs in ("-", "()"), found[0], [unit.removesuffix(".") for unit in units if unit != "."])


def _readings(digits: str) -> dict[str, Fraction]:
    """By the decimal mark with which the digits make sense."""
    matches = {point: form.fullmatch(digits) for point, form in _FORMS.items()}
    return {
        point: Fraction(f"{re.sub('[^0-9]', '', m['whole']) or 0}.{m['part'] or 0}{m['power'] or ''}")
        for point, m in matches.items()
        if m
    }


@dataclass(frozen=True)
class Notation:
    """The decimal marks that a sheet points to."""

    shown: frozenset[str] = frozenset()
    """By its numbers that can be read in one way only."""
    suggested: frozenset[str] = frozenset()
    """By the language of its header and by its separator."""

    @staticmethod
    def of(cells: Iterable[Cell], suggested: Iterable[str]) -> "Notation":
        texts = {cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell)}
        # `850.0` is how programs write whole numbers, whatever the language of the rest.
        digits = (found.digits for found in map(_written, texts) if found)
        readings = (_readings(one) for one in digits if not re.fullmatch(r"[0-9]+\.0", one))
        return Notation(frozenset(next(iter(r)) for r in readings if len(r) == 1), frozenset(suggested))

    def read(self, cell: str | Fraction, units: str, notes: list[Message]) -> Fraction:
        """`units` lists what may stand beside the number, as `a|b`."""
        if isinstance(cell, Fraction):
            return cell
        written = _written(cell)
        readings = _readings(written.digits) if written else {}
        if not written or not readings or not set(written.units) <= set(units.split("|")):
            raise InputError(msg("spreadsheets.no_number", text=cell.strip()[:60]))
        number = next(iter(readings.values()))
        if doubt := _AMBIGUOUS.fullmatch(written.digits):
            number = readings[self._decimal_mark(written.digits, doubt[1])]
            if number < 1000:
                notes.append(msg("spreadsheets.read_as", text=written.digits, number=number))
        return -number if written.negative else number

    def _decimal_mark(self, digits: str, mark: str) -> str:
        other = "," if mark == "." else "."
        if (self.shown or self.suggested) == {other}:
            return other
        # Three decimals are so rare that the numbers around must vouch for them.
        if self.shown == {mark} and self.suggested != {other}:
            return mark
        decimal = digits.rstrip("0").rstrip(mark) if digits.endswith("0") else digits + "0"
        raise InputError(
            msg("spreadsheets.ambiguous", text=digits, whole=digits.replace(mark, ""), decimal=decimal)
        )
