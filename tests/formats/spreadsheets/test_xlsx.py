import io
import zipfile
from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from resleeve.core.errors import InputError
from resleeve.formats.spreadsheets import read_spreadsheet
from resleeve.text import say

SHEET = "xl/worksheets/sheet1.xml"


def workbook(fill=lambda book, sheet: None, **options):
    out = io.BytesIO()
    with Workbook(out, options) as book:
        sheet = book.add_worksheet("Gear")
        sheet.write("B1", "Our implants")
        sheet.write_row("B3", ["Name", "Preis", "Biolast", "Typ"])
        sheet.write_row("B4", ["Auge", 1.2, 2, "Sensor"])
        sheet.write_row("B6", [2000, "1.200 €", 1])
        fill(book, sheet)
    return out.getvalue()


def edited(content, part, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return out.getvalue()


def figures(content):
    return [(i.name, i.price, i.strain) for i in read_spreadsheet(content).catalogue.implants]


@pytest.mark.parametrize("options", [{}, {"constant_memory": True}], ids=["shared strings", "inline strings"])
def test_stored_numbers_are_never_ambiguous(options):
    assert figures(workbook(**options)) == [("Auge", Fraction("1.2"), 2), ("2000", 1200, 1)]


def test_formulas_rich_text_merged_cells_and_formats():
    def fill(book, sheet):
        sheet.write_formula("C4", "=0.1+0.2", book.add_format({"num_format": '#,##0.00 "DM"'}), 0.1 + 0.2)
        sheet.write_rich_string("B4", "Falken", book.add_format({"bold": True}), "auge")
        sheet.merge_range("E4:E6", "Waffe", book.add_format())
        sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))

    first, second = read_spreadsheet(workbook(fill)).catalogue.implants
    assert (first.name, first.price, first.type, second.type) == (
        "Falkenauge",
        Fraction("0.3"),
        "weapon",
        "weapon",
    )


def test_each_visible_sheet_with_a_header_is_read():
    def fill(book, sheet):
        book.add_worksheet("Notes").write("A1", "Ask about prices")
        for name in ("Bodies", "Old"):
            morphs = book.add_worksheet(name)
            morphs.write_row("A1", ["name", "ST"])
            morphs.write_row("A2", [name, 12])
        morphs.hide()

    reading = read_spreadsheet(workbook(fill))
    assert reading.catalogue.counts() == {"implants": 2, "morphs": 1}
    assert "“Notes”" in say(list(reading.report))


@pytest.mark.parametrize(
    ("fill", "cause"),
    [
        (lambda book, sheet: sheet.write_formula("C4", "=1/0", None, "#DIV/0!"), "error #DIV/0!"),
        (lambda book, sheet: sheet.write_formula("C4", "=1+1", None, ""), "without its result"),
        (
            lambda book, sheet: sheet.write(
                "C4", date(2024, 2, 1), book.add_format({"num_format": "d. mmm"})
            ),
            "date",
        ),
        (lambda book, sheet: sheet.write("C4", True), "not a number"),
    ],
)
def test_a_cell_that_holds_no_figure_is_named(fill, cause):
    with pytest.raises(InputError, match=rf"sheet “Gear”, row 4, column C \(Preis\): .*{cause}"):
        read_spreadsheet(workbook(fill))


def repeated_text(book, sheet):
    for row in range(10, 1000):
        sheet.write(row, 1, "x" * 30_000)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(lambda book, sheet: sheet.write("XFD1048576", 1)), "too large"),
        (lambda: workbook(repeated_text), "too large"),
        (lambda: edited(workbook(), SHEET, lambda xml: xml + b" " * 2**25), "would unpack"),
        (lambda: edited(workbook(), SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]><x/>'), "damaged"),
        (lambda: edited(workbook(), SHEET, lambda xml: xml[:-30]), "damaged"),
        (lambda: workbook()[:-40], "cut off"),
    ],
)
def test_a_workbook_that_cannot_be_read(make, cause):
    with pytest.raises(InputError, match=cause):
        read_spreadsheet(make())


PLAIN = workbook()
PARTS = [SHEET, "xl/workbook.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels"]


@given(
    st.sampled_from(PARTS),
    st.integers(0, 600),
    st.sampled_from([b"", b"9", b"-", b"e999", b"X", b"<", b"\xff"]),
)
def test_any_damage_is_read_or_refused(part, at, junk):
    for content in (
        edited(PLAIN, part, lambda xml: xml[: -at - 1] + junk + xml[len(xml) - at :]),
        PLAIN[: -at - 1] + junk + PLAIN[len(PLAIN) - at :],
    ):
        try:
            assert len(figures(content)) <= 2
        except InputError as error:
            assert say(error.message)


def test_control_characters_and_empty_results_are_read_as_typed():
    def fill(book, sheet):
        sheet.write("F3", "Regeln")
        sheet.write("F4", "one\r\ntwo _x0041_")
        sheet.write_formula("F6", '=""', None, "gone")
        sheet.write_array_formula("D4:D4", "{=MAX(1,3)}", None, 3)

    content = edited(workbook(fill), SHEET, lambda xml: xml.replace(b"<v>gone</v>", b"<v></v>"))
    first, second = read_spreadsheet(content).catalogue.implants
    assert (first.rules, first.strain, second.rules) == ("one\ntwo _x0041_", 3, "")


def test_a_sheet_that_understates_its_size_is_read_whole():
    content = edited(workbook(), SHEET, lambda xml: xml.replace(b'ref="B1:E6"', b'ref="A1"'))
    assert content != workbook() and len(figures(content)) == 2


def test_strict_open_xml_is_read_too():
    def strict(xml):
        for name in (b"spreadsheetml", b"officeDocument"):
            xml = xml.replace(b"schemas.openxmlformats.org/%s/2006" % name, b"purl.oclc.org/ooxml/" + name)
        return xml

    content = PLAIN
    for part in PARTS:
        content = edited(content, part, strict)
    assert figures(content) == figures(PLAIN)
