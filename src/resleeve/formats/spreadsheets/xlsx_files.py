"""Reads the cells of an XLSX workbook with openpyxl, within the size limits."""

import io
import re
import warnings
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.utils import coordinate_to_tuple

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.formats.archives import open_zip, unpack
from resleeve.formats.spreadsheets.grid import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Cell,
    Grid,
    GridRow,
    too_many_cells,
)
from resleeve.formats.spreadsheets.sums import SUM_FORMULA

UNPACKED_BYTES = 32 * 2**20
_MOST_TAGS = 1_500_000
_MOST_POSITIONS = 5_000_000
"""Rows and cells to step through, the empty ones included."""
_WORKBOOK = "xl/workbook.xml"
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(\w+)/")
"""The namespaces of Excel's "Strict Open XML", which openpyxl does not know."""
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}):([A-Z]{1,3}\d{1,7})""")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
"""How a workbook stores control characters, and an underscore that would look like one."""

# It warns of what would be lost on saving, such as data validation. Nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_xlsx(content: bytes) -> list[Grid]:
    """The sheets that are not hidden. Raises `InputError`."""
    try:
        file = _repacked(content)
        sources = _sheet_sources(ZipFile(file))
        # openpyxl gives either a formula or its result, so the workbook is opened for each.
        results, formulas = (
            load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
            for data_only in (True, False)
        )
        reader = _SheetReader()
        return [
            reader.grid(sheet, formulas[sheet.title], sources[sheet.title])
            for sheet in results.worksheets
            if sheet.sheet_state == "visible"
        ]
    except InputError:
        raise
    except Exception:  # openpyxl has no exception class for a damaged file
        raise InputError(msg("spreadsheets.damaged")) from None


def _repacked(content: bytes) -> io.BytesIO:
    """The workbook as openpyxl can read it. One that is too large is refused before any cell is parsed.

    The size that a sheet states cannot serve for that: it includes empty cells that have a format.
    """
    with open_zip(io.BytesIO(content), "", UNPACKED_BYTES) as archive:
        parts = {
            info.filename.replace("\\", "/"): unpack(archive, info, "", UNPACKED_BYTES)
            for info in archive.infolist()
        }
    if _WORKBOOK not in parts:
        raise InputError(msg("spreadsheets.other_format"))
    values = max(part.count(b"</v>") + part.count(b"</is>") for part in parts.values())
    if values > MOST_CELLS or sum(part.count(b"<") for part in parts.values()) > _MOST_TAGS:
        raise too_many_cells()
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            if name.endswith(".xml") and b"<!DOCTYPE" in part.replace(b"\0", b""):
                raise InputError(msg("spreadsheets.damaged"))
            archive.writestr(name, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", part))
    return file


def _sheet_sources(archive: ZipFile) -> dict[str, bytes]:
    """Each sheet's XML by its name."""
    workbook = WorkbookParser(archive, _WORKBOOK, keep_links=False)
    workbook.parse()
    names = {link.target: sheet.name for sheet, link in workbook.find_sheets()}
    if not names or len(names) != len(workbook.sheets):
        raise InputError(msg("spreadsheets.damaged"))
    return {name: archive.read(part) for part, name in names.items()}


class _SheetReader:
    """Makes grids of the sheets of one workbook, and counts what they hold against the limits."""

    def __init__(self) -> None:
        self.positions = self.cells = self.text = 0

    def grid(self, results: Any, formulas: Any, source: bytes) -> Grid:
        rows: dict[int, dict[int, Cell]] = {}
        sums: set[int] = set()
        for cell, formula in self._cells(results, formulas):
            if (value := _value(cell, formula)) is not None:
                rows.setdefault(cell.row, {})[cell.column - 1] = self._counted(value)
                if formula and SUM_FORMULA.match(formula):
                    sums.add(cell.row)
                if len(rows) > MOST_ROWS or cell.column > MOST_COLUMNS:
                    raise too_many_cells()
        # A cell that is merged over several rows holds for each. Read-only sheets do not list these.
        for span in _MERGED.findall(source):
            (top, column), (bottom, _) = (coordinate_to_tuple(end.decode()) for end in span)
            if (value := rows.get(top, {}).get(column - 1)) is not None:
                for number in range(top + 1, min(bottom, top + MOST_ROWS) + 1):
                    rows.get(number, {}).setdefault(column - 1, self._counted(value))
        filled = [GridRow(number, cells, has_sum=number in sums) for number, cells in sorted(rows.items())]
        return Grid(filled, results.title[: limits.NAME])

    def _cells(self, results: Any, formulas: Any) -> Iterator[tuple[Any, str | None]]:
        """The cells that are not empty, each with its formula if it has one."""
        results.reset_dimensions()
        formulas.reset_dimensions()
        for cells, written in zip(results.rows, formulas.rows, strict=True):
            self.positions += 1 + len(cells)
            if self.positions > _MOST_POSITIONS:
                raise too_many_cells()
            for cell, typed in zip(cells, written, strict=True):
                if typed.value is not None:
                    formula = getattr(typed.value, "text", typed.value)  # an array formula is an object
                    yield cell, str(formula) if typed.data_type == "f" else None

    def _counted(self, value: Cell) -> Cell:
        self.cells += 1
        self.text += len(value) if isinstance(value, str) else 0
        if self.cells > MOST_CELLS or self.text > limits.FILE_BYTES:
            raise too_many_cells()
        return value


def _value(cell: Any, formula: str | None) -> Cell | None:
    if cell.value is None:
        return msg("spreadsheets.not_calculated") if formula and cell.data_type != "str" else None
    if cell.data_type == "e":
        return msg("spreadsheets.error_cell", error=cell.value[:30])
    if cell.data_type == "d":
        return msg("spreadsheets.date_cell")
    if cell.data_type == "b":
        return "true" if cell.value else "false"
    if cell.data_type == "n":  # a spreadsheet shows 15 digits, and stores noise after them
        return Fraction(Decimal(f"{cell.value:.15g}"))
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell.value)
    return text if text.strip() else None
