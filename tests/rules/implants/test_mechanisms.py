import pytest

from resleeve.core.errors import InputError
from tests.rules.phasesix.table import Seat, character

ARM = {"id": "arm", "strain": 4, "hosts": True, "slots": {"left_arm": 3}}


def active(id, **more):
    return {"id": id, "activation": "active", **more}


def fighter(*implants, **data):
    return Seat(fight={"round": 1}, implants=implants, **data)


@pytest.mark.parametrize(
    ("limbs", "guest", "overloaded"),
    [
        ("pooled", {"slots": {"right_arm": 2}}, []),
        ("pooled", {"slots": {"arms": 2, "head": 4}}, ["head"]),
        ("pooled", {"slots": {"right_arm": 3}, "hosts": True}, ["arms"]),
        ("separate", {"slots": {"left_arm": 4}}, []),
        ("separate", {"slots": {"right_arm": 4}}, ["right_arm"]),
    ],
)
def test_hosting(limbs, guest, overloaded):
    implants = [{"id": "guest", **guest}, {**ARM, "state": "failed"}]
    assert Seat(options={"limbs": limbs}, implants=implants).sheet["overloaded"] == overloaded


def test_removing_the_host_makes_its_guests_take_slots_again():
    ada = Seat(implants=[ARM, {"id": "guest", "strain": 1, "slots": {"arms": 4}}])
    assert ada.sheet["strain"] == 5
    ada.do("remove", 9, implant="arm", surgeon=1)
    assert (ada.sheet["strain"], ada.sheet["overloaded"]) == (2, ["arms"])


def test_a_pump_gives_actions_for_one_round_once_a_fight_and_refills_at_rest():
    rules = {"lasts": "rounds", "uses": 1, "uses_per": "fight", "refills_at_rest": True}
    ada = fighter(active("pump", charges=3, effects={"actions": 2}, **rules))
    ada.do("activate", implant="pump")
    assert ada.sheet["actions_left"] == 3
    assert ada.do("next_turn")["actions_left"] == 2
    assert ada.refuses("activate", implant="pump") == "used_up"
    ada.do("end_fight")
    ada.do("activate", implant="pump")
    assert ada.sheet["implants"]["pump"] == {"state": "running", "charges": 1}
    ada.do("rest")
    assert ada.sheet["implants"]["pump"] == {"state": "idle", "charges": 3}


def test_a_rolled_duration_and_an_action_cost():
    ada = fighter(active("crank", lasts="rounds", rounds="1d3", action_cost=2))
    ada.do("activate", 2, implant="crank")
    assert ada.sheet["actions_left"] == 0
    states = [(ada.do("next_turn"), ada.me.implants[0].state)[1] for _ in range(2)]
    assert states == ["running", "idle"]


def test_a_passive_healer_works_once_a_day():
    ada = Seat(
        wounds=9, implants=[{"id": "bots", "heals": "1d6", "uses": 1, "heals_at_rest": 2}, {"id": "eye"}]
    )
    ada.do("use_implant", 4, implant="bots")
    ada.do("rest", 1, 1, 1)
    assert ada.me.wounds == 3
    assert ada.refuses("use_implant", 4, implant="bots") == "used_up"
    assert ada.refuses("use_implant", implant="eye") == "not_usable"
    ada.do("end_day")
    ada.do("use_implant", 6, implant="bots")
    assert ada.me.wounds == 0


def test_an_instant_implant_risks_its_deficit_heals_and_is_off_again():
    sac = active("sac", energy=1, heals="2d3", lasts="instant", charges=2)
    ada = Seat(wounds=6, implants=[sac], options={"failure_pick": "running"})
    assert ada.do("activate", 1, 2, 3, implant="sac")["failures"] == 0
    assert (ada.me.wounds, ada.sheet["implants"]["sac"]) == (1, {"state": "idle", "charges": 1})


def test_a_situational_bonus_counts_only_when_claimed_and_running():
    ears = active("ears", situation={"name": "by hearing", "applies_to": ["perception"], "dice": 2})
    link = {
        "id": "link",
        "situation": {"name": "linked", "applies_to": ["hand_to_hand_combat"], "minimum_roll": -1},
    }
    ada = Seat(implants=[ears, link])
    assert ada.refuses("check", 1, 1, 1, skill="perception", using=["ears"]) == "no_help"
    ada.do("activate", implant="ears")
    assert ada.do("check", 1, skill="perception")["pool"] == 1
    assert ada.do("check", 1, 1, 1, skill="perception", using=["ears"])["pool"] == 3
    assert ada.refuses("check", 1, 1, 1, skill="stealth", using=["ears"]) == "no_help"
    assert ada.do("attack", 4, using=["link"])["hits"] == 1


def test_a_weapon_implant_attacks_while_it_runs():
    figures = {"damage": 1, "piercing": 1, "minimum_roll": 2, "on_critical": {"shocked": 1}}
    ada, bo = Seat(implants=[active("blade", attack=figures)]), Seat(name="Bo")
    assert ada.refuses("attack", 7, 7, weapon="blade") == "not_running"
    ada.do("activate", implant="blade")
    for face, shocked in ((7, 0), (11, 1)):
        assert ada.do("attack", face, 5, weapon="blade", target=bo)["minimum_roll"] == 7
        assert (bo.do("defend")["wounds"], bo.me.shocked) == (1, shocked)


def test_attacks_without_a_roll():
    swarm = {"id": "swarm", "charges": 1, "attack": {"hits": 3, "skill": "shooting"}}
    horn = {"id": "horn", "attack": {"resisted_at": 2, "conditions": {"shocked": 2}, "steals_actions": 1}}
    ada, bo = Seat(implants=[swarm, horn]), fighter(name="Bo")
    ada.do("attack", weapon="swarm", target=bo)
    ada.do("attack", weapon="horn", target=bo)
    assert ada.refuses("attack", weapon="swarm") == "no_charges"
    assert bo.do("defend")["wounds"] == 3
    assert bo.do("defend", 5)["minimum_roll"] == 7
    assert (bo.me.shocked, bo.do("next_turn", 1)["actions_left"]) == (2, 1)


def test_cover_counts_against_what_it_says():
    ada = fighter(
        {"id": "screen", "cover": 5, "cover_against": "ranged"},
        {"id": "mist", "cover": 4, "cover_against": "special"},
    )
    assert ada.do("take_hits", hits=1)["wounds"] == 1
    assert ada.do("take_hits", 4, 5, hits=2, ranged=True)["wounds"] == 1
    assert ada.do("take_hits", 4, hits=1, using=["mist"])["wounds"] == 0


def test_switching_a_shield_off_and_on_does_not_refill_it():
    ada = fighter(active("shield", protection={"normal": 2}, lasts="fight", state="running"))
    assert ada.do("take_hits", hits=2)["wounds"] == 0
    ada.do("deactivate", implant="shield")
    ada.do("activate", implant="shield")
    assert ada.do("take_hits", hits=2)["wounds"] == 2
    ada.do("end_fight")
    assert ada.me.implants[0].state == "idle"


def test_a_ward_stops_the_condition_but_no_wound_once_a_round():
    ada = fighter({"id": "mesh", "wards": {"burning": 1}})
    for _ in range(2):
        ada.do("take_hits", hits=1, conditions={"burning": 2})
    ada.do("next_turn")
    ada.do("take_hits", hits=1, conditions={"burning": 2})
    assert (ada.me.wounds, ada.me.burning) == (3, 2)


def test_a_stealth_field_hinders_attackers_until_its_bearer_attacks():
    ada = Seat(implants=[active("field", harder_to_hit=3, ends_on_attack=True, state="running")])
    bo = Seat(name="Bo")
    assert bo.do("attack", 1, target=ada)["minimum_roll"] == 8
    ada.do("attack", 1)
    assert bo.do("attack", 1, target=ada)["minimum_roll"] == 5


def test_an_unreadable_formula_is_named():
    with pytest.raises(InputError, match=r"implants\[0\]\.heals.*lots"):
        character(implants=[{"id": "a", "heals": "lots"}])


def test_a_filter_helps_only_the_saving_roll_on_its_attribute():
    toxins = {
        "id": "filter",
        "situation": {"name": "against poison", "applies_to": ["resistance"], "dice": 2},
    }
    saves = Seat(implants=[toxins], poisoned=3, shocked=1).do("next_turn", 5, 5, 1, 1, using=["filter"])[
        "saves"
    ]
    assert (saves["poisoned"]["pool"], saves["shocked"]["pool"]) == (3, 1)
