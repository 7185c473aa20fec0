"""The cells of an XLSX workbook.

They are streamed from its XML, because the usual readers turn an error such as `#DIV/0!` into an empty cell,
or lay out the whole rectangle up to the farthest cell before any limit can apply.
"""

import io
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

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
_DATE_FORMATS = frozenset(map(str, (*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59))))
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ESCAPED = re.compile(r"_x([0-9A-Ca-c][0-9A-Fa-f]{3})_")


def read_xlsx(content: bytes) -> list[Grid]:
    """The sheets that are not hidden."""
    with open_zip(io.BytesIO(content), "", UNPACKED_BYTES) as archive:
        parts = {info.filename.replace("\\", "/").lower(): info for info in archive.infolist()}
        if "xl/workbook.xml" not in parts:
            raise InputError(msg("spreadsheets.other_format"))

        def read(name: str) -> bytes:
            return unpack(archive, parts.pop(name), "", UNPACKED_BYTES) if name in parts else b""

        try:
            return _Workbook(read).grids()
        except (ParseError, ValueError, LookupError, ArithmeticError):
            raise InputError(msg("spreadsheets.damaged")) from None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _child(element: Element, name: str) -> Element | None:
    return next((child for child in element if _name(child) == name), None)


def _string(item: Element | None) -> str:
    """Its runs of text, without the phonetic ones."""
    pieces = (child if _name(child) == "t" else _child(child, "t") for child in _runs(item))
    text = "".join(piece.text or "" for piece in pieces if piece is not None)
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)


def _runs(item: Element | None) -> list[Element]:
    return [] if item is None else [child for child in item if _name(child) in ("t", "r")]


def _position(reference: str) -> tuple[int, int]:
    if not (found := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1


class _Workbook:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.read = read
        self.tags = self.cells = self.text = 0
        self.strings = [_string(item) for item in self.elements("xl/sharedstrings.xml", "si")]
        self.dates = self._date_styles()

    def elements(self, part: str, *names: str) -> Iterator[Element]:
        content = self.read(part)
        self.tags += content.count(b"<")
        if self.tags > _MOST_TAGS or content.count(b"</v>") + content.count(b"</is>") > MOST_CELLS:
            raise too_many_cells()
        if b"<!DOCTYPE" in content.replace(b"\0", b""):
            raise ValueError(part)
        parser: XMLPullParser[Element] = XMLPullParser(["end"])
        for start in range(0, len(content), 2**20):
            parser.feed(content[start : start + 2**20])
            for event in parser.read_events():
                if isinstance(element := event[-1], Element) and _name(element) in names:
                    yield element
                    element.clear()
        if content:
            parser.close()

    def _date_styles(self) -> set[str]:
        formats, styles = set(_DATE_FORMATS), []
        for element in self.elements("xl/styles.xml", "numFmt", "cellXfs"):
            code = re.sub(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].', "", element.get("formatCode", "")[:300])
            if _name(element) == "cellXfs":
                styles = [style.get("numFmtId") for style in element]
            elif re.search(r"[dmyh]", code, re.IGNORECASE) and not re.search(r"[0#]|General", code):
                formats.add(element.get("numFmtId", ""))
        return {str(index) for index, format in enumerate(styles) if format in formats}

    def grids(self) -> list[Grid]:
        links = self.elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        grids = []
        for sheet in self.elements("xl/workbook.xml", "sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if sheet.get("state", "visible") == "visible":
                part = posixpath.normpath(targets[link]).lstrip("/").lower()
                grids.append(Grid(self._rows(part), sheet.get("name", "")[: limits.NAME]))
        return grids

    def _rows(self, part: str) -> list[GridRow]:
        rows: dict[int, dict[int, Cell]] = {}
        sums: set[int] = set()
        number = 0
        for element in self.elements(part, "row", "mergeCell"):
            if _name(element) == "mergeCell":
                self._fill_down(rows, element.get("ref", ""))
                continue
            number, column = int(element.get("r", number + 1)), -1
            for cell in element:
                column = _position(reference)[1] if (reference := cell.get("r")) else column + 1
                if len(cell) and (value := self._value(cell)) is not None:
                    rows.setdefault(number, {})[column] = value
                    self._count(value)
                    if (formula := _child(cell, "f")) is not None and SUM_FORMULA.match(formula.text or ""):
                        sums.add(number)
                    if len(rows) > MOST_ROWS or column >= MOST_COLUMNS:
                        raise too_many_cells()
        return [GridRow(number, cells, has_sum=number in sums) for number, cells in sorted(rows.items())]

    def _count(self, value: Cell) -> None:
        self.cells += 1
        self.text += len(value) if isinstance(value, str) else 0
        if self.cells > MOST_CELLS or self.text > limits.FILE_BYTES:
            raise too_many_cells()

    def _fill_down(self, rows: dict[int, dict[int, Cell]], span: str) -> None:
        """A cell that is merged over several rows holds for each of them."""
        (top, column), (bottom, _) = (_position(end) for end in (span.split(":") * 2)[:2])
        if (value := rows.get(top, {}).get(column)) is None:
            return
        for number in range(top + 1, min(bottom, top + MOST_ROWS) + 1):
            self._count(value)
            if number in rows:
                rows[number].setdefault(column, value)

    def _value(self, cell: Element) -> Cell | None:
        kind, stored = cell.get("t", "n"), _child(cell, "v")
        text = (stored.text or "").strip() if stored is not None else ""
        if kind == "inlineStr":
            text = _string(_child(cell, "is"))
        elif kind == "s" and text:
            text = self.strings[int(text)]
        elif not text and kind != "str" and _child(cell, "f") is not None:
            return msg("spreadsheets.not_calculated")
        elif kind == "e":
            return msg("spreadsheets.error_cell", error=text[:30])
        elif text and (kind == "d" or (kind == "n" and cell.get("s") in self.dates)):
            return msg("spreadsheets.date_cell")
        elif text and kind == "b":
            return "true" if text == "1" else "false"
        elif text and kind == "n":
            # A spreadsheet shows 15 digits, and stores noise after them.
            with suppress(ValueError, OverflowError):
                return Fraction(Decimal(f"{float(text):.15g}"))
        return text if text and not text.isspace() else None
