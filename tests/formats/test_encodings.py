import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import InputError
from resleeve.formats.documents import dump, parse
from resleeve.formats.spreadsheets import read_spreadsheet


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", ["Žižka", "Œil-de-bœuf", "Jörg", "Søren", "O’Brien", "ÄÄ", "Auge „Adler“"])
def test_a_name_is_read_as_it_was_saved(name, encoding):
    for filler in ("", "# nothing but ASCII\n" * 20_000):
        assert parse(f"{filler}name: {name}\n".encode(encoding)).data == {"name": name}
    [implant] = read_spreadsheet(f"name,price\r\n{name},5\r\n".encode(encoding)).catalogue.implants
    assert implant.name == name


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"])))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert parse(dump({"name": text}, "json").encode()).data == {"name": text}


def test_another_code_page_is_refused_with_what_to_do():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_spreadsheet("Name;Preis\nKühler;5\n".encode("cp850"))
