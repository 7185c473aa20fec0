import json
from pathlib import Path

import pytest

from resleeve.core.errors import Refused
from resleeve.rules.games import build_character, sheet
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain

CASES = json.loads((Path(__file__).parents[2] / "cases" / "phasesix.json").read_text(encoding="utf-8"))


def within(expected, actual):
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: within(value, actual.get(key, "missing")) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("case", CASES, ids=[case["title"] for case in CASES])
def test_worked_case(case):
    character = build_character(case["character"])
    for step in case["steps"]:
        action = build_action("phasesix", step["action"])
        if step["expect"].get("refused"):
            with pytest.raises(Refused):
                run_action(character, action)
            continue
        outcome = run_action(character, action)
        character = outcome.character
        got = plain({"result": outcome.result, "sheet": sheet(character).report()})
        assert within(step["expect"], got) == step["expect"]
        assert character.last_roll is None
