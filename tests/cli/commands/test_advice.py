from pathlib import Path

import pytest

SHOP = """\
implants:
  - {id: eye, price: 100.5, strain: 1, effects: {perception: 2}, placements: [{head: 1}]}
  - {id: sight, name: "Sight, iron", price: 200, energy: 1, effects: {shooting: 1},
     placements: [{left_arm: 1}]}
morphs:
  - {id: dancer, dx: 14, price: 9000}
"""
PLAN = "plan ada.yaml --catalogue shop.yaml --maximize shooting=2,perception=1"


@pytest.fixture(autouse=True)
def _files(typed):
    Path("shop.yaml").write_text(SHOP)
    Path("night.yaml").write_text("- {do: fright}\n- {do: end_day}\n")
    Path("worse.yaml").write_text("- {do: shake, derangement: 12}\n")
    Path("pump.yaml").write_text("- {do: check, attribute: resistance}\n- {do: activate, implant: pump}\n")


def test_odds_as_json_and_in_words(typed):
    found = typed("odds kestrel.yaml night.yaml --json").json
    assert found["steps"] == [{"do": "fright", "success": pytest.approx(160 / 216)}, {"do": "end_day"}]
    assert found["final"]["stress"] == pytest.approx({"0": 160 / 216, "1": 52 / 216, "3": 4 / 216})
    assert found["final"]["owed_points"] == pytest.approx({"0": 1})
    assert "56\u202f%" in typed("odds ada.yaml pump.yaml --each-step").out


def test_odds_that_some_path_refuses(typed):
    Path("twice.yaml").write_text(Path("pump.yaml").read_text() * 2)
    answer = typed("odds ada.yaml twice.yaml --json")
    assert answer.status == 1 and "Step 4" in answer.err
    assert len(answer.json["steps"]) == 4 and answer.json["steps"][-1] == {"refused": answer.json["refused"]}


def test_dice_in_a_script_are_named_by_their_line(typed):
    Path("dice.yaml").write_text("- {do: rest}\n- {do: cast, pool: 1, dice: [5]}\n")
    answer = typed("odds ada.yaml dice.yaml --json")
    assert (answer.status, answer.out) == (2, "") and "dice.yaml, line 2" in answer.err


def test_a_forecast_compares_adventures(typed):
    out = typed("forecast kestrel.yaml night.yaml --against worse.yaml").out
    assert "Kestrel: worse.yaml" in out and "100\u202f%" in out
    found = typed("forecast kestrel.yaml worse.yaml --json").json
    assert found["steps"][0]["after"]["owed_points"] == {"2": 1}
    assert found["recovery"]["summary"]["alone"]["mean"] == pytest.approx(20)


def test_a_plan_as_the_contract_has_it(typed):
    found = typed(f"{PLAN} --budget 300.5 --max-strain 6 --max-energy 10 --json").json
    assert (found["score"], found["price"]) == (4, 300.5)
    assert {one["id"]: one["slots"] for one in found["implants"]} == {
        "eye": {"head": 1},
        "sight": {"left_arm": 1},
    }


def test_a_plan_in_words_names_the_limit_that_binds(typed):
    out = typed(f"{PLAN} --budget 300.49 --must", "Sight, iron").out
    assert "Score +2 for 200" in out and "more money would bring a score of up to 4" in out


def test_a_plan_that_cannot_be_met_is_refused(typed):
    answer = typed(f"{PLAN} --budget 150 --max-strain 9 --json")
    assert answer.status == 1 and "A budget of 200 would do" in answer.json["refused"]


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--budget lots", "--budget"),
        ("--budget -1", "--budget"),
        ("--maximize shoting", "shooting"),
        ("--never ey", "eye"),
        ("--rarity epic", "legendary"),
        ("--min-energy 10", "--min-energy"),
    ],
)
def test_a_faulty_option_is_named(typed, option, said):
    answer = typed(f"{PLAN} {option}")
    assert answer.status == 2 and said in answer.err


def test_morphs(typed):
    found = typed("morphs kestrel.yaml --catalogue shop.yaml --json").json["morphs"]
    assert [(one["id"], one["score"]) for one in found] == [("dancer", 3), ("splicer", 0)]
    assert "getragen" in typed("morphs kestrel.yaml --language de").out
    assert typed("morphs ada.yaml").status == 1
