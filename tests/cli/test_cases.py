"""Every worked case, through the installed command."""

import json
import subprocess
from pathlib import Path

import pytest

from benchmarks.common import COMMAND

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['title']}")
    for path in sorted(Path(__file__).parents[1].glob("cases/*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


def as_far_as(expected, found):
    """`found`, with only the keys that `expected` lists."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    return found


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    file, script = tmp_path / "character.json", tmp_path / "script.json"
    file.write_text(json.dumps(case["character"]))
    script.write_text(json.dumps([step["action"] for step in case["steps"]]))
    done = subprocess.run([COMMAND, "play", file, script, "--json"], capture_output=True, encoding="utf-8")
    expected = [step["expect"] for step in case["steps"]]
    assert done.returncode == (1 if expected[-1].get("refused") else 0), done.stderr
    steps = [
        {"refused": bool(s["refused"])} if "refused" in s else s for s in json.loads(done.stdout)["steps"]
    ]
    assert [as_far_as(*pair) for pair in zip(expected, steps, strict=True)] == expected
