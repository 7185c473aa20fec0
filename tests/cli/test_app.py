import os
import subprocess

import pytest

from benchmarks.common import COMMAND
from resleeve.cli.commands import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_help(typed, name):
    answer = typed(f"{name} --help")
    assert (answer.status, f"resleeve {name}" in answer.out) == (0, True)


@pytest.mark.parametrize(
    "words", ["shet ada.yaml", "sheet", "sheet ada.yaml --jsn", "act ada.yaml rest --seed x"]
)
def test_wrong_usage_exits_with_2(typed, words):
    assert typed(words).status == 2


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sh", ["sheet"]),
        ("act ada.yaml deac", ["deactivate"]),
        ("act ada.yaml remove su", ["surgeon="]),
        ("act ada.yaml remove implant=c", ["implant=cell"]),
    ],
)
def test_shell_completion(typed, line, offered):
    asking = {"COMP_WORDS": f"resleeve {line}", "COMP_CWORD": str(len(line.split()))}
    environment = {**os.environ, **asking, "_RESLEEVE_COMPLETE": "complete_bash"}
    assert subprocess.check_output([COMMAND], env=environment, encoding="utf-8").split() == offered
