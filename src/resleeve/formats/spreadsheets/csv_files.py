"""CSV, with whatever separator and encoding a spreadsheet chose."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from resleeve.core import limits
from resleeve.core.errors import InputError, Problem
from resleeve.core.messages import msg
from resleeve.formats.spreadsheets.grid import (
    HEADER_WITHIN,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Cell,
    Grid,
    GridRow,
    too_many_cells,
)

FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]")
"""What a spreadsheet would run. An apostrophe in front keeps it text."""
_SEPARATORS = ",;\t|"
_MOST_LINES = 2**20
"""Excel writes that many where a whole column has a format."""
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FILLER = re.compile(r"```\w*|[: ]*---[-: ]*")
"""Markdown's fences and rules, in a table that was pasted from a chat."""


def read_csv(text: str, score: Callable[[Sequence[Cell]], int]) -> Grid:
    """Reads with the separator that gives the best header. `score` rates a row as a header."""
    text = re.sub(r"\r+\n?", "\n", text)
    stated = _SEPARATOR_LINE.match(text)
    text = text[stated.end() :] if stated else text

    def best(text: str, separators: str) -> tuple[int, str]:
        scores = {s: max(map(score, _first_records(text, s)), default=0) for s in separators}
        return max(scores.values()), max(scores, key=scores.__getitem__)

    found, separator = best(text, _SEPARATORS + (stated[1] if stated else "").strip('"'))
    if found < 2:
        # Opened with the wrong separator and saved again, each line has become one cell.
        for outer in ",;":
            again, inner = best(_unwrapped(_first_records(text, outer), outer), _SEPARATORS)
            if again > 1:
                return _grid(_unwrapped(_records(text, outer), outer), inner)
    return _grid(text, separator)


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=strict
    )


def _first_records(text: str, separator: str) -> Iterator[list[str]]:
    with suppress(csv.Error):
        for record in islice(_reader(text[:200_000], separator), HEADER_WITHIN):
            yield record[:MOST_COLUMNS]


def _unwrapped(records: Iterable[list[str]], separator: str) -> str:
    return "\n".join(separator.join(record).rstrip(separator) for record in records)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    if text.count(separator) > 10 * MOST_CELLS or text.count("\n") > _MOST_LINES:
        raise too_many_cells()
    done = 0
    try:
        for record in _reader(text, separator, strict=True):
            done += 1
            yield record
        return
    except csv.Error as error:
        place = msg("spreadsheets.row", row=str(done + 1))
        if "field limit" in str(error):
            raise InputError(Problem(msg("input.text_too_long", limit=limits.PROSE), where=place)) from None
    # A stray quotation mark is harmless, unless it has swallowed the lines after it.
    with suppress(csv.Error):
        for record in islice(_reader(text + "\n", separator), done, None):
            if any("\n" in field for field in record):
                break
            yield record
        else:
            return
    raise InputError(Problem(msg("spreadsheets.open_quote"), where=place))


def _grid(text: str, separator: str) -> Grid:
    rows, count = [], 0
    for number, record in enumerate(_records(text, separator), 1):
        if (
            any(record)
            and not _FILLER.fullmatch("".join(record))
            and (cells := {at: _plain(field) for at, field in enumerate(record) if field.strip()})
        ):
            rows.append(GridRow(number, dict(cells), len(record)))
            count += len(cells)
            if len(rows) > MOST_ROWS or count > MOST_CELLS or max(cells) >= MOST_COLUMNS:
                raise too_many_cells()
    return Grid(rows, separator=separator)


def _plain(field: str) -> str:
    if field[0] == "'" and FORMULA.match(field):
        return field[1:]
    kept_as_text = field[0] == "=" and re.fullmatch(r'="([^"]*)"', field)
    return kept_as_text[1] if kept_as_text else field
