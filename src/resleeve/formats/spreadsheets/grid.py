"""A sheet of cells, whichever kind of file it came from."""

from dataclasses import dataclass
from fractions import Fraction

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg

MOST_ROWS = 10_000
MOST_COLUMNS = 200
MOST_CELLS = 300_000
HEADER_WITHIN = 100
"""The rows in which a sheet's first header is looked for."""

Cell = str | Fraction | Message
"""Text, a number that the file stores as one, or why the cell holds neither."""


@dataclass(frozen=True)
class GridRow:
    number: int
    cells: dict[int, Cell]
    """Those that are not empty, by their column from 0."""
    width: int | None = None
    """How many fields the line of a CSV file has."""
    has_sum: bool = False
    """Whether a workbook computes one of its cells by summing up a column."""


@dataclass(frozen=True)
class Grid:
    rows: list[GridRow]
    """Those that are not empty."""
    name: str = ""
    separator: str = ""


def too_many_cells() -> InputError:
    return InputError(msg("spreadsheets.too_many", rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS))


def column_letters(column: int) -> str:
    """A column as a spreadsheet shows it."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
