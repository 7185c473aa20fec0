import json
from pathlib import Path

import pytest

from resleeve.formats import documents
from tests.games.eclipse.gcs import made_up


@pytest.fixture
def halldora(typed):
    Path("halldora.gcs").write_text(json.dumps(made_up.sheet(), ensure_ascii=False), encoding="utf-8")


@pytest.mark.parametrize("language", ["en", "de"])
def test_without_an_output_convert_only_reports(typed, halldora, language):
    before = set(Path().iterdir())
    answer = typed("convert", "halldora.gcs", "--language", language)
    assert answer.status == 0 and "Halldóra" in answer.out and "Combat Reflexes" in answer.out
    assert set(Path().iterdir()) == before


def test_convert_takes_corrections_and_writes_a_character(typed, halldora):
    report = typed(
        "convert", "halldora.gcs", "-o", "h.yaml", "--morph", "combat reflexes", "--cha", "11", "--json"
    ).json
    assert {one["name"]: one["to"] for one in report["traits"]}["Combat Reflexes"] == "morph"
    attributes = typed("sheet", "h.yaml", "--json").json["attributes"]
    assert [attributes[key] for key in ("st", "dx", "iq", "ht", "will", "per", "cha")] == [
        12,
        12,
        13,
        11,
        12,
        13,
        11,
    ]


def test_a_misspelt_correction_names_the_nearest_trait(typed, halldora):
    answer = typed("convert", "halldora.gcs", "--ego", "Telecomunication")
    assert answer.status == 2 and "did you mean “Telecommunication”" in answer.err


def test_import_shows_the_differences_and_writes_only_with_save(typed):
    typed("export", "kestrel.yaml", "--to", "gcs", "-o", "k.gcs")
    assert typed("import", "k.gcs", "kestrel.yaml", "--json").json["differences"] == []
    data = json.loads(Path("k.gcs").read_bytes())
    data["skills"][0]["points"] = 8
    Path("k.gcs").write_text(json.dumps(data))
    typed("act", "kestrel.yaml", "shake", "stress=2")
    before = Path("kestrel.yaml").read_text()
    assert "Leadership" in typed("import", "k.gcs", "kestrel.yaml").out
    assert Path("kestrel.yaml").read_text() == before
    typed("import", "k.gcs", "kestrel.yaml", "--save")
    sheet = typed("sheet", "kestrel.yaml", "--json").json
    assert (sheet["skills"]["Leadership"], sheet["stress"]) == (14, 2)
    assert "# clever" in Path("kestrel.yaml").read_text()


def test_a_phase_six_character_takes_no_gcs_sheet(typed, halldora):
    assert typed("import", "halldora.gcs", "ada.yaml").status == 1


def test_convert_replaces_its_output_and_keeps_what_was_there(typed, halldora):
    played = Path("kestrel.yaml").read_text()
    answer = typed("convert halldora.gcs -o kestrel.yaml")
    assert (answer.status, "kestrel.yaml.bak" in answer.err) == (0, True)
    assert typed("sheet kestrel.yaml --json").json["name"].startswith("Halldóra")
    for again in ("", "--cha 9", "--cha 8 --force"):
        assert typed(f"convert halldora.gcs -o kestrel.yaml {again}").status == 0
    assert sorted(path.name for path in Path().glob("*.bak*")) == ["kestrel.yaml.bak", "kestrel.yaml.bak-2"]
    assert Path("kestrel.yaml.bak").read_text() == played


def test_convert_never_replaces_the_sheet_that_it_reads(typed, halldora):
    before = Path("halldora.gcs").read_bytes()
    assert "own file" in typed("convert halldora.gcs -o halldora.gcs --force").err
    assert Path("halldora.gcs").read_bytes() == before


def test_a_character_file_is_not_taken_for_an_old_gcs_file(typed):
    typed("new eclipse Plover")
    assert typed("convert plover.yaml").err == "plover.yaml: is not a GCS file\n"


def test_too_high_a_cha_is_the_fault_of_the_option(typed, halldora):
    answer = typed("convert halldora.gcs --cha 100001")
    assert answer.status == 2 and "halldora.gcs" not in answer.err


def test_import_holds_off_other_commands_while_it_saves(typed, halldora, monkeypatch):
    held = []
    monkeypatch.setattr("resleeve.formats.files._lock", lambda folder, stack: held.append(folder))
    typed("import halldora.gcs kestrel.yaml --save")
    assert held == [Path.cwd().resolve()]


@pytest.mark.parametrize("command", ["convert halldora.gcs", "export halldora.gcs", "library export starter"])
def test_yaml_that_cannot_be_read_again_is_not_written_silently(typed, halldora, monkeypatch, command):
    assert typed(command, "-o", "fits.yaml").err == ""
    data = documents.read("fits.yaml").data
    monkeypatch.setattr("resleeve.core.limits.YAML_VALUES", 100)
    answer = typed(command, "-o", "large.yaml")
    assert answer.status == 0 and "cannot read large.yaml again (holds more than 100 values" in answer.err
    assert documents.read("large.yaml").data == data
