"""Writes a catalogue as a spreadsheet that reads back as the same entries."""

import csv
import io
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.formats.catalogue import Catalogue, kind_label, spelled_out
from resleeve.formats.spreadsheets.columns import DEFAULT, MORE, Column, Context, layouts
from resleeve.formats.spreadsheets.csv_files import FORMULA
from resleeve.formats.spreadsheets.header import title
from resleeve.rules.common.ids import slug
from resleeve.text import say

Rows = list[list[str | int | float]]
_LONGEST_CELL = 32_767


def write_csv(catalogue: Catalogue, language: str = "en") -> bytes:
    """CSV as a spreadsheet in that language expects it. Each kind is a table below the last."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if language == "de" else ",")
    for index, (_, table) in enumerate(_tables(catalogue, language)):
        writer.writerows([[]] * index)
        writer.writerows([_csv_field(cell, language) for cell in row] for row in table)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def write_xlsx(catalogue: Catalogue, language: str = "en") -> bytes:
    from xlsxwriter import Workbook

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for kind, table in _tables(catalogue, language):
            sheet = book.add_worksheet(say(kind_label(kind), language))
            for number, row in enumerate(table):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write_number(number, column, cell)
                    elif cell:
                        sheet.write_string(number, column, cell, text if number else bold)
            sheet.freeze_panes(1, 1)
            sheet.autofit(360)
    return out.getvalue()


def _csv_field(cell: str | int | float, language: str) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if FORMULA.match(cell) else cell
    whole, point, part = f"{Decimal(str(cell)):f}".partition(".")
    # Exactly three decimals could be taken for thousands.
    return whole + ("," if point and language == "de" else point) + part + "0" * (len(part) == 3)


def _tables(catalogue: Catalogue, language: str) -> Iterator[tuple[str, Rows]]:
    """An empty catalogue gives both headers, to be filled in."""
    for kind in [kind for kind in layouts() if catalogue.of(kind)] or layouts():
        rows = [_row(kind, entry, language) for entry in catalogue.of(kind)]
        keys = [
            key
            for index, key in enumerate(layouts()[kind].columns)
            if index < layouts()[kind].always_written or any(key in row for row in rows)
        ]
        head: Rows = [[say(title(key), language) for key in keys]]
        yield kind, head + [[row.get(key, "") for key in keys] for row in rows]


def _row(kind: str, entry: Any, language: str) -> dict[str, Any]:
    """An entry's cells. What no column can hold exactly goes into the `more` column as JSON."""
    rest, cells = entry.to_data(), {}
    whole = spelled_out(kind, entry)
    if entry.id == slug(entry.name):
        del rest["id"], whole["id"]
    for key, column in layouts()[kind].columns.items():
        value = _at(whole, column.path)
        is_default = _at(rest, column.path) is DEFAULT
        if key == MORE or value is DEFAULT or (is_default and not value and column.omit_empty_default):
            continue
        cell = column.write(value, language)
        if cell not in (None, "") and _reads_back(column, cell, value):
            cells[key] = cell
            rest = _without(rest, column.path)
        elif layouts()[kind].blank.get(key, DEFAULT) == value:
            del rest[key]
    cells["name"] = entry.name
    rest.pop("name", None)
    if rest:
        cells[MORE] = layouts()[kind].columns[MORE].write(rest, language)
        if len(cells[MORE]) > _LONGEST_CELL:
            raise InputError(msg("spreadsheets.too_much", name=entry.label))
    return cells


def _reads_back(column: Column, cell: Any, value: Any) -> bool:
    if isinstance(cell, str) and (len(cell) > _LONGEST_CELL or "\0" in cell):
        return False
    try:
        read = column.read(cell if isinstance(cell, str) else Fraction(str(cell)), Context())
    except InputError:
        return False
    return bool((float(read) if isinstance(read, Fraction) else read) == value)


def _at(data: Any, path: tuple[str, ...]) -> Any:
    for step in path:
        data = data.get(step, DEFAULT) if isinstance(data, Mapping) else DEFAULT
    return data


def _without(data: dict[str, Any], path: tuple[str, ...]) -> dict[str, Any]:
    inner = _without(data[path[0]], path[1:]) if path[1:] and path[0] in data else None
    return {key: inner if key == path[0] else value for key, value in data.items() if inner or key != path[0]}
