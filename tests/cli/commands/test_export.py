from pathlib import Path

import pytest
from pypdf import PdfReader


@pytest.mark.parametrize("format", ["yaml", "json", "gcs"])
def test_nothing_is_lost_on_the_way_out_and_back(typed, format):
    assert typed(f"export kestrel.yaml --to {format} -o out.{format}").status == 0
    assert typed(f"export out.{format} -o back.yaml").status == 0
    assert typed("sheet back.yaml --json") == typed("sheet kestrel.yaml --json")


def test_a_german_pdf_on_letter_paper(typed):
    typed("export ada.yaml --to pdf --paper letter --language de")
    page = PdfReader("ada.pdf").pages[0]
    assert (page.mediabox.width, "Biolast" in page.extract_text()) == (612, True)


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("--to gcs", 1, "GCS holds GURPS characters"),
        ("--to pdf -o ./ada.yaml", 2, "the character's own file"),
        ("-o ada.txt", 2, "add --to"),
        ("--to pdf --portrait kestrel.yaml", 2, "kestrel.yaml: is not a picture"),
        ("-o nowhere/ada.json", 2, "no such file or folder"),
    ],
)
def test_what_cannot_be_exported(typed, words, status, told):
    answer = typed(f"export ada.yaml {words}")
    assert (answer.status, told in answer.err) == (status, True)
    assert sorted(path.name for path in Path().iterdir()) == ["ada.yaml", "kestrel.yaml"]
