import pytest

from resleeve.core.errors import InputError
from resleeve.formats.documents import parse
from resleeve.library.reading import read_file

GCA5 = '<?xml version="1.0" encoding="utf-8"?>\n<gca5 xmlns="gca5"><character><notes>Age: 30</notes>'
GCA = "GURPS Character Assistant .GCA.*builder"
FILES = [
    ("ada.gca5", GCA5.encode("utf-8-sig"), GCA),
    ("renamed.yaml", GCA5.encode("utf-16"), GCA),
    ("ADA.GCA4", b"[Character]\r\nName=Ada\r\n[Skills]\r\nname(Stealth), page(B222)\r\n", GCA),
    ("ada.pdf", b"%PDF-1.7\n1 0 obj", "is a PDF"),
    ("ada.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
    ("ada.rtf", b"{\\rtf1\\ansi name: Ada}", "word processor"),
    ("ada.yaml", b"\n<!DOCTYPE html>\n<html><title>GitHub: ada.yaml", "web page"),
    ("ada.chum5", b'<?xml version="1.0"?><character/>', "another program's XML"),
    ("backup", b"SQLite format 3\0", "resleeve restore"),
]


@pytest.mark.parametrize("read", [parse, read_file], ids=["character", "catalogue"])
@pytest.mark.parametrize(("name", "content", "said"), FILES, ids=[name for name, *_ in FILES])
def test_another_programs_file_is_called_what_it_is(read, name, content, said):
    with pytest.raises(InputError, match=f"^{name}: .*{said}"):
        read(content, name)


@pytest.mark.parametrize(
    ("name", "said"), [("a.xlsx", "a spreadsheet"), ("a.docx", "word processor"), ("a.zip", "an archive")]
)
def test_a_packed_file_is_no_character(name, said):
    with pytest.raises(InputError, match=said):
        parse(b"PK\x03\x04\x14\0", name)


def test_a_character_may_mention_gca():
    assert parse(b"notes: <gca5> from GURPS Character Assistant", "ada.yaml").data["notes"].startswith("<")
