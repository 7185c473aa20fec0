import json
from pathlib import Path

import pytest


@pytest.mark.parametrize("ruleset", ["phasesix", "eclipse"])
def test_a_blank_character_is_named_for_its_file(typed, ruleset):
    assert typed(f"new {ruleset}", "../Jörg Ash").status == 0
    assert typed("sheet jörg-ash.yaml --json").json["ruleset"] == ruleset


def test_every_ready_character_can_be_copied(typed):
    ready = typed("new --list --json").json
    assert {one["ruleset"] for one in ready} == {"phasesix", "eclipse"}
    for one in ready:
        assert typed(f"new {one['id']} Twin -o twin.json --force").status == 0
        assert json.loads(Path("twin.json").read_text(encoding="utf-8"))["name"] == "Twin"


def test_a_file_is_not_replaced_unasked(typed):
    answer = typed("new phasesix Ada")
    assert (answer.status, answer.err) == (2, "ada.yaml: exists already; --force replaces it\n")
    assert "Fuel cell" in Path("ada.yaml").read_text()
