import io

import pytest
from PIL import Image
from pypdf import PdfReader

from resleeve.formats.characters import from_document
from resleeve.formats.pdf import render_pdf
from resleeve.library.starter import ready_characters

ADA = {"ruleset": "phasesix", "name": "Ada"}


def pages(character, **options):
    return PdfReader(io.BytesIO(render_pdf(character, **options))).pages


@pytest.mark.parametrize(("language", "paper", "width"), [("en", "letter", 612), ("de", "a4", 595)])
def test_the_ready_characters_print(language, paper, width):
    for character in ready_characters().values():
        first = pages(character, language=language, paper=paper)[0]
        assert round(first.mediabox.width) == width
        assert character.name in first.extract_text()


def test_users_text_stays_text():
    markup = '#panic("x") *b* $a$ ]'
    implants = [{"id": "eye", "name": markup}]
    text = "".join(
        page.extract_text() for page in pages(from_document({**ADA, "name": markup, "implants": implants}))
    )
    assert text.count(markup) >= 2


def test_long_notes_run_on_and_are_not_cut_off():
    found = pages(from_document({**ADA, "notes": "word " * 9000 + "finis"}))
    assert len(found) > 2
    assert "finis" in "".join(page.extract_text() for page in found)


def test_a_portrait():
    picture = io.BytesIO()
    Image.new("RGBA", (30, 10), "teal").save(picture, "PNG")
    assert [len(pages(from_document(ADA), portrait=p)[0].images) for p in (None, picture.getvalue())] == [
        0,
        1,
    ]


def test_a_character_without_a_font_is_warned_about():
    unassigned = from_document({**ADA, "name": "Žižka \U0003fff0"})
    with pytest.warns(UserWarning, match=r"no font.*U\+3FFF0") as caught:
        [first, *_] = pages(unassigned)
    assert "Ž" not in str(caught[0].message)
    assert "U+3FFF0" in first.extract_text()


def test_a_korean_name_is_printed_or_warned_about():
    told = []
    [first, *_] = pages(from_document({**ADA, "name": "김민준"}), warn=told.append)
    assert ("김민준" in first.extract_text()) != bool(told)


def test_other_european_letters_need_no_warning():
    told = []
    pages(from_document({**ADA, "name": "Žižka Дмитрий Ωμέγα"}), warn=told.append)
    assert told == []
