"""`resleeve new` with a foe, and the examples in docs/foes.md."""

import io
import json
from pathlib import Path

import pytest

from tests.cli.test_manual import examples

[GHOUL] = examples("foes.md", "text")


def names(folder="."):
    return sorted(path.name for path in Path(folder).glob("*-?.yaml"))


def test_the_manual_s_examples(typed):
    Path("ghoul.txt").write_text(GHOUL, encoding="utf-16")
    for line in examples("foes.md", "sh")[0].splitlines():
        assert typed(line.removeprefix("resleeve ")).status == 0
    assert names() == [*(f"dock-tough-{n}.yaml" for n in (1, 2, 3, 4)), "ghoul-1.yaml", "ghoul-2.yaml"]
    sheet = typed("sheet ghoul-2.yaml --json").json
    assert (sheet["basic_speed"], sheet["dodge"], sheet["attributes"]["fp"]) == (5.5, 8, None)
    exec(examples("foes.md", "python")[0], scope := {})
    assert len(scope["table"].encounter.order) == 5


def test_a_foe_of_either_game_by_its_name_in_either_language(typed):
    made = [typed(f"new {name} --json").json for name in ("Gassenschläger", "Wachdrohne")]
    assert [(one["ruleset"], one["name"]) for one in made] == [
        ("phasesix", "Alley Bruiser"),
        ("eclipse", "Watch Drone"),
    ]


def test_standard_input_and_a_catalogue_file(typed, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GHOUL.encode())))
    assert typed("new --stat-block - --json").json["file"] == "sump-ghoul.yaml"
    Path("ours.json").write_text(json.dumps({"foes": [{"name": "Blob", "st": 17}]}))
    assert typed("new blob --catalogue ours.json").status == 0
    assert typed("sheet blob.yaml --json").json["attributes"]["st"] == 17


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("new dock-toug", "dock-tough"),
        ("new dock-tough --count 0", "at least 1"),
        ("new --stat-block ada.yaml", "ada.yaml: this is no stat block"),
        ("new phasesix --stat-block ada.yaml", "no stat blocks"),
        ("new duct-rat --count 3", "duct-rat-2.yaml"),
    ],
)
def test_a_refusal_writes_nothing(typed, line, said):
    Path("duct-rat-2.yaml").write_text("mine")
    answer = typed(line)
    assert (answer.status, names()) == (2, ["duct-rat-2.yaml"])
    assert said in answer.err
