"""The rulings and options of B that the worked cases leave out, played in Phase Six."""

import pytest

from resleeve.core.errors import InputError
from tests.rules.phasesix.table import Seat, character


def active(id, **more):
    return {"id": id, "activation": "active", **more}


def test_two_overloaded_regions_double_once_and_copies_count_in_full():
    eye = {"name": "Eye", "strain": 1, "slots": {"head": 2, "legs": 2}, "effects": {"perception": 1}}
    shown = Seat(implants=[{**eye, "id": "a"}, {**eye, "id": "b"}]).sheet
    assert (shown["strain"], shown["overloaded"], shown["skills"]["perception"]) == (4, ["head", "legs"], 3)


def test_a_failed_implant_keeps_its_strain_and_slots_but_gives_nothing():
    rail = {"id": "rail", "strain": 2, "energy": -3, "adds_slots": {"head": 1}, "effects": {"logic": 1}}
    shown = Seat(implants=[{**rail, "state": "failed"}, {"id": "eye", "slots": {"head": 4}}]).sheet
    assert (shown["strain"], shown["energy"], shown["attributes"]["logic"]) == (2, 0, 1)


def test_separate_limbs_need_a_side_and_added_slots_go_to_both():
    options = {"limbs": "separate"}
    both = {"id": "both", "slots": {"left_arm": 4, "right_arm": 5}}
    ada = Seat(options=options, implants=[{"id": "rail", "adds_slots": {"arms": 1}}, both])
    assert ada.sheet["overloaded"] == ["right_arm"]
    assert ada.refuses("install", 5, implant={"id": "x", "slots": {"legs": 1}}, surgeon=1) == "side"
    with pytest.raises(InputError, match="left_arm"):
        character(options=options, implants=[{"id": "x", "slots": {"arms": 1}}])


def test_a_discharge_is_resisted_with_the_new_implant_running():
    ada = Seat(implants=[active("cell", energy=-12, effects={"resistance": 1})])
    assert ada.do("activate", 17, 1, implant="cell")["discharge"]["minimum_roll"] == 17


def test_a_surplus_read_before_can_be_followed_by_a_deficit():
    implants = [{"id": "cell", "energy": -10}, active("gun", energy=12), active("dynamo", energy=-20)]
    ada = Seat(options={"surplus_read": "before"}, implants=implants)
    result = ada.do("activate", 15, 2, 3, implant="gun")
    assert (result["discharge"]["minimum_roll"], result["failures"]) == (15, 0)
    assert ada.do("activate", implant="dynamo")["discharge"] is None


@pytest.mark.parametrize(("option", "failures"), [("any", 2), ("running", 1)])
def test_failures_are_capped_at_what_can_be_picked(option, failures):
    implants = [active("gun", energy=3), active("lamp"), {"id": "old", "state": "failed"}]
    ada = Seat(options={"failure_pick": option}, implants=implants)
    assert ada.do("activate", 1, 1, 1, implant="gun")["failures"] == failures
    if option == "running":
        assert ada.refuses("fail", implants=["lamp"]) == "idle_pick"
    else:
        assert ada.refuses("fail", implants=["gun", "old"]) == "failed"
        assert ada.refuses("fail", implants=["gun", "gun"]) == "pick_count"


def test_a_pending_pick_blocks_only_switching_surgery_and_rest():
    ada = Seat(pending_failures=1, implants=[active("on", state="running", charges=1), active("off")])
    blocked = [
        ada.refuses("activate", implant="off"),
        ada.refuses("deactivate", implant="on"),
        ada.refuses("install", 5, implant={"id": "x"}, surgeon=1),
        ada.refuses("remove", 5, implant="on", surgeon=1),
        ada.refuses("rest"),
    ]
    assert set(blocked) == {"pick_first"}
    ada.do("recharge", implant="on")
    assert ada.do("check", 5, attribute="logic")["success"] and ada.do("heal", 5, healer=1)["success"]


def test_surgery_never_doubles_and_may_cost_wounds():
    big = {"id": "big", "strain": 2, "slots": {"head": 4}}
    ada = Seat(shocked=2, options={"surgery_wounds": 2}, implants=[big])
    result = ada.do("remove", 7, 7, implant="big", surgeon=2, difficulty=1)
    assert (result["pool"], result["minimum_roll"], ada.me.wounds, len(ada.me.implants)) == (2, 8, 2, 1)
    assert ada.do("remove", implant="big", surgeon=0)["pool"] == 0


def test_a_passive_deficit_is_rolled_after_installing_and_resting_only_as_an_option():
    eye = {"id": "eye", "energy": 2}
    assert Seat().do("install", 5, implant=eye, surgeon=1)["failures"] == 0
    ada = Seat(options={"passive_deficit": True})
    assert not ada.do("install", 1, implant=eye, surgeon=1)["success"]
    assert ada.do("install", 5, 1, 6, implant=eye, surgeon=1)["failures"] == 1
    ada.do("fail", implants=["eye"])
    assert ada.do("rest", 2, 1)["failures"] == 1


def test_an_implant_bought_in_play_waits_for_a_surgeon():
    entry = {"id": "phasesix:eye", "name": "Eye", "price": 101, "placements": [{"head": 1}, {"torso": 1}]}
    ada = Seat(money=150)
    ada.do("buy_implant", 1, implant=entry, placement=1, surgeon=1)
    assert (ada.me.money, [spare.id for spare in ada.me.spares]) == (49, ["eye"])
    ada.do("install", 5, implant="eye", surgeon=1)
    assert (ada.me.spares, ada.me.implants[0].slots) == ((), {"torso": 1})
    ada.do("remove", 5, implant="eye", surgeon=1)
    ada.do("sell_implant", implant="eye")
    assert ada.me.money == 99


def test_a_switch_costs_an_action_in_a_fight_only():
    ada = Seat(implants=[active("lamp")], fight={"round": 1})
    ada.do("activate", implant="lamp")
    ada.do("deactivate", implant="lamp")
    assert ada.refuses("activate", implant="lamp") == "no_actions"
    ada.do("end_fight")
    ada.do("activate", implant="lamp")


def test_with_no_failure_pending_only_an_empty_pick_is_allowed():
    ada = Seat(implants=[active("lamp")])
    before = ada.sheet
    ada.do("fail", implants=[])
    assert ada.sheet == before
    assert ada.refuses("fail", implants=["lamp"]) == "nothing_pending"
