import json
import subprocess
import sys
from pathlib import Path

import pytest


def test_a_line_for_each_file_and_a_bad_one_stops_no_other(typed):
    Path("bad.yaml").write_text("ruleset: phasesix\nname: Bad\nwonds: 1\n")
    answer = typed("sheet ada.yaml bad.yaml kestrel.yaml --json")
    assert [json.loads(line)["name"] for line in answer.out.splitlines()] == ["Ada", "Kestrel"]
    assert answer.err == "bad.yaml, line 3, wonds: “wonds” is not known; did you mean “wounds”?\n"
    assert answer.status == 2


def test_numbers_come_with_their_reasons(typed):
    assert "= 3 Fuel cell + 2 Pump" in typed("sheet ada.yaml").out
    assert "= 3 Fuel cell" not in typed("sheet ada.yaml --brief").out


def test_the_language(typed, monkeypatch):
    assert "Biolast" in typed("--language de sheet ada.yaml").out
    assert "Biolast" not in typed("sheet ada.yaml").out
    monkeypatch.delenv("RESLEEVE_LANGUAGE")
    monkeypatch.setenv("LC_ALL", "de_AT.UTF-8")
    assert "gibt es nicht" in typed("sheet nobody.yaml").err
    assert "no such file" in typed("sheet nobody.yaml --language=en").err
    assert typed("sheet ada.yaml --language fr").status == 2


@pytest.mark.parametrize("flag", ["", "--json"])
def test_users_text_cannot_steer_the_terminal(typed, flag):
    nasty = {"ruleset": "phasesix", "name": "[red]A\x9b2J\u202e", "notes": "\x1b]0;title\x07"}
    Path("nasty.json").write_text(json.dumps(nasty))
    Path("worse.json").write_text(json.dumps({**nasty, "\x1b[2J": 1}))
    answer = typed(f"sheet nasty.json worse.json {flag}")
    assert "[red]A" in answer.out
    assert not set("\x1b\x07\x9b\u202e") & set(answer.out + answer.err)


def test_it_imports_nothing_heavy(typed):
    program = "import sys; from resleeve.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", program, "sheet", "ada.yaml", "kestrel.yaml"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "Kestrel" in done.stdout
    heavy = {"django", "typer", "rich", "lark", "highspy", "typst", "PIL", "sqlite3", "importlib.metadata"}
    assert not heavy & set(done.stderr.split())


def test_a_gcs_sheet_is_shown_but_not_played(typed):
    typed("export kestrel.yaml --to gcs")
    assert typed("sheet kestrel.gcs --json").json["attributes"]["cha"] == 12
    assert "Drone Racing" in typed("sheet kestrel.gcs").out
    assert "resleeve convert" in typed("act kestrel.gcs rest").err
