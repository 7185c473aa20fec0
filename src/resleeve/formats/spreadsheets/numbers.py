"""Reads numbers in cells. The ambiguous `1.200` is decided by the rest of the sheet, or refused."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.numbers import Numeral, parse_numeral
from resleeve.formats.spreadsheets.grid import Cell


@dataclass(frozen=True)
class Notation:
    """The evidence for a sheet's decimal mark."""

    shown: frozenset[str] = frozenset()
    """By its numbers that can be read in one way only."""
    suggested: frozenset[str] = frozenset()
    """By the language of its header and by its separator."""

    @staticmethod
    def of(cells: Iterable[Cell], suggested: Iterable[str]) -> "Notation":
        texts = {cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell)}
        # `850.0` is how programs write whole numbers, whatever the language of the rest.
        found = (one for one in map(parse_numeral, texts) if one and not re.fullmatch(r"\d+\.0", one.digits))
        shown = frozenset(next(iter(one.readings)) for one in found if len(one.readings) == 1)
        return Notation(shown, frozenset(suggested))

    def read(self, cell: str | Fraction, units: str, notes: list[Message]) -> Fraction:
        """`units` lists what may stand beside the number, as `a|b`."""
        if isinstance(cell, Fraction):
            return cell
        numeral = parse_numeral(cell)
        if not numeral or not numeral.units <= set(units.split("|")):
            raise InputError(msg("spreadsheets.no_number", text=cell.strip()[:60]))
        if not numeral.ambiguous:
            return next(iter(numeral.readings.values()))
        number = numeral.readings[self._decimal_mark(numeral)]
        if abs(number) < 1000:
            notes.append(msg("spreadsheets.read_as", text=numeral.digits, number=abs(number)))
        return number

    def _decimal_mark(self, numeral: Numeral) -> str:
        other = "," if numeral.mark == "." else "."
        if (self.shown or self.suggested) == {other}:
            return other
        # Three decimals are so rare that the numbers around must vouch for them.
        if self.shown == {numeral.mark} and self.suggested != {other} and not numeral.digits.endswith("000"):
            return numeral.mark
        raise InputError(msg("spreadsheets.ambiguous", **numeral.ambiguity().values))
