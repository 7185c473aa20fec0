"""The installed `resleeve sheet` builds its models piecemeal; in this process they are built whole."""

import json
import subprocess
from pathlib import Path

import pytest

from benchmarks.common import COMMAND
from resleeve.formats.character_files import save_character
from resleeve.games.eclipse.gcs.convert import import_character
from resleeve.library.starter import ready_characters
from resleeve.rules.games import RULESETS
from tests.games.eclipse.gcs import made_up

FAULTY = [
    {"ruleset": "phasesix", "implants": [{"name": "Eye", "strian": 1, "attack": {"damage": "x"}}, 3, {}]},
    {
        "ruleset": "phasesix",
        "options": {"limbs": "separate"},
        "implants": [{"id": "a", "slots": {"arms": 1}}],
    },
    {"ruleset": "eclipse", "ego": {"skills": [{"name": "Leadrship"}], "traits": [{"children": [{"x": 1}]}]}},
    {"ruleset": "eclipse", "ego": None, "morphs": [{"name": "Pod", "fp": "many", "implants": None}]},
    {"ruleset": "eclipse", "ego": {"traits": [{"name": "Claw", "weapons": [{"defaults": [3.5, {"x": 1}]}]}]}},
]


@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["readable", "json"])
def test_sheets_and_errors_are_the_same_either_way(typed, flags, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    ready = [character for ruleset in RULESETS for character in ready_characters(ruleset).values()]
    for index, character in enumerate([*ready, import_character(made_up.sheet())]):
        save_character(character, f"ready-{index}.json")
    for index, data in enumerate(FAULTY):
        Path(f"faulty-{index}.json").write_text(json.dumps({"name": "Ada", **data}))
    Path("made-up.gcs").write_text(json.dumps(made_up.sheet()))
    words = [*sorted(map(str, Path().glob("*.*"))), *flags]
    whole = typed("sheet", *words)
    done = subprocess.run([COMMAND, "sheet", *words], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr, done.stdout) == (2, whole.err, whole.out)
    assert len({line.split(",")[0] for line in whole.err.splitlines()}) == len(FAULTY)
