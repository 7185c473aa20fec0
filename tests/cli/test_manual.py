"""The examples in docs/cli.md and docs/files.md."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, kind):
    found = re.findall(f"```{kind}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def test_the_commands_and_the_script_run(typed):
    Path("script.yaml").write_text(examples("cli.md", "yaml")[0])
    for line in [*examples("cli.md", "sh")[0].splitlines(), "play plover.yaml script.yaml --seed 1"]:
        answer = typed(line.removeprefix("resleeve "))
        assert (answer.status, answer.err) == (0, ""), line


def test_the_characters_can_be_read(typed):
    for example in examples("files.md", "yaml"):
        Path("example.yaml").write_text(example)
        assert typed("sheet example.yaml").err == ""
