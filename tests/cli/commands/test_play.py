import json
from pathlib import Path

import pytest

ADA, SCRIPT = Path("ada.yaml"), Path("script.yaml")
ON = "- {do: activate, implant: pump}\n"


@pytest.mark.parametrize(("flag", "state"), [("", "idle"), ("--save", "running")])
def test_it_saves_only_when_asked(typed, flag, state):
    SCRIPT.write_text(ON)
    assert typed(f"play ada.yaml script.yaml {flag}").status == 0
    assert f"state: {state}" in ADA.read_text()


def test_a_refusal_ends_the_script_and_nothing_is_saved(typed):
    SCRIPT.write_text(ON * 3)
    before = ADA.read_text()
    answer = typed("play ada.yaml script.yaml --save --json")
    assert (answer.status, answer.json["steps"][1:]) == (1, [{"refused": "Pump is already running."}])
    assert ADA.read_text() == before


def test_an_unreadable_step_is_named_before_any_runs(typed):
    SCRIPT.write_text(ON + "- do: check\n  atribute: will\n")
    answer = typed("play ada.yaml script.yaml --json")
    assert (answer.status, answer.out) == (2, "")
    assert (
        "script.yaml, line 3, [1].atribute: “atribute” is not known; did you mean “attribute”?" in answer.err
    )


def test_one_seed_runs_through_the_whole_script(typed):
    SCRIPT.write_text("- {do: roll_dice, expression: 12d6}\n" * 2)

    def faces(seed):
        steps = typed(f"play ada.yaml script.yaml --json --seed {seed}").json["steps"]
        return [step["result"]["faces"] for step in steps]

    assert faces(0) == faces(0) != faces(1)
    assert faces(0)[0] != faces(0)[1]


@pytest.mark.parametrize("text", ["- rest\n" * 5001, json.dumps(["rest"] * 5001)], ids=["yaml", "json"])
def test_a_script_past_the_limit(typed, text):
    SCRIPT.write_text(text)
    answer = typed("play ada.yaml script.yaml")
    assert (answer.status, "has more than 5,000 entries" in answer.err) == (2, True)
