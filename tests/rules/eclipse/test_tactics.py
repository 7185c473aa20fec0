import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import Refused
from resleeve.dice import Rolled
from resleeve.rules.common.action import Context
from resleeve.rules.games import game
from resleeve.rules.play import build_action
from resleeve.rules.table import Table
from tests.rules.eclipse.table import GHOST, character
from tests.rules.eclipse.test_fights import RIFLE, SKILLS, SWORD

TACTICS = game("eclipse").tactics
CLUB = {"attacker": "Guard", "weapon": "Club"}
GRENADE = {
    "name": "Grenade",
    "weapons": [{"damage": "8d cr", "defaults": ["DX"], "range": "30", "shots": "T(1)"}],
}
CLAWS = {"id": "claws", "activation": "active", "energy": 4, "attack": {"damage": 4}}
STUNNED, FALLEN = {"kind": "stunned", "recovery": "ht"}, {"kind": "knocked_down"}


def fighter(morph=None, **fields):
    return character({"skills": SKILLS}, morph, **{"equipment": [RIFLE, SWORD], "fight": {}, **fields})


def next_step(me, target=None, weapon=None):
    action = TACTICS.attack(me, "foe", target or character(name="Foe"), weapon)
    return action and action.to_data()


@pytest.mark.parametrize(
    ("blow", "fields", "defence"),
    [
        ({}, {}, "parry"),
        ({}, {"fight": {"parries": 1}}, "dodge"),
        ({"ranged": True}, {}, "dodge"),
        ({"critical": True}, {}, "none"),
        ({}, {"fight": {"stance": "all_out_attack"}}, "none"),
        ({}, {"morph": {"conditions": [{"kind": "unconscious"}]}}, "none"),
    ],
)
def test_the_likeliest_legal_defence(blow, fields, defence):
    assert TACTICS.answer(fighter(blows=[CLUB | blow], **fields)).defence == defence


def test_attacks_come_before_health_checks_and_those_before_failing_implants():
    morph = {"implants": [{"id": "eye", "energy": 1}], "pending_failures": 1}
    due = morph | {"checks": [{"kind": "knockdown"}]}
    answers = [TACTICS.answer(me).do for me in (fighter(due, blows=[CLUB]), fighter(due), fighter(morph))]
    assert answers == ["defend", "health_check", "fail"]
    assert TACTICS.answer(fighter()) is None
    assert TACTICS.answer(fighter(GHOST, blows=[CLUB])) is None


def test_the_best_weapon_fires_what_it_has_and_is_reloaded_if_that_pays():
    assert next_step(fighter()) == {"do": "attack", "weapon": "rifle", "target": "foe", "shots": 10}
    assert next_step(fighter(fired={"rifle": 10}))["shots"] == 2
    assert next_step(fighter(fired={"rifle": 12}, equipment=[RIFLE]))["do"] == "reload"
    assert next_step(fighter(), weapon="Sword")["weapon"] == "sword"
    with pytest.raises(Refused):
        next_step(fighter(), weapon="spoon")


def test_the_weapon_is_picked_for_the_targets_armour():
    needle = {"name": "Needle", "weapons": [{"damage": "1d(10) pi", "defaults": ["Guns"], "range": "50"}]}
    me = fighter(equipment=[RIFLE, needle])
    assert [next_step(me, character(morph={"dr": dr}))["weapon"] for dr in (0, 15)] == ["rifle", "needle"]


def test_what_is_thrown_is_gone():
    assert next_step(fighter(equipment=[GRENADE]))["weapon"] == "grenade"
    assert next_step(fighter(equipment=[GRENADE], fired={"grenade": 1}))["weapon"] in ("punch", "kick")


def test_a_weapon_implant_is_switched_on():
    assert next_step(fighter({"implants": [CLAWS]}, equipment=[])) == {"do": "activate", "implant": "claws"}


def test_the_stunned_recover_and_then_stand_up():
    assert next_step(fighter({"conditions": [FALLEN, STUNNED]}))["condition"] == "stunned"
    assert next_step(fighter({"conditions": [FALLEN]}))["condition"] == "knocked_down"
    assert next_step(fighter({"conditions": [STUNNED | {"duration": 2}]})) is None
    assert next_step(fighter({"conditions": [STUNNED, {"kind": "unconscious", "unit": "hours"}]})) is None


def test_nothing_is_done_in_a_spent_turn_outside_a_fight_or_to_the_bodiless():
    assert next_step(fighter(fight={"busy": 1})) is None
    assert next_step(fighter(fight=None)) is None
    assert next_step(fighter(), character(morph=GHOST)) is None


MORPHS = st.fixed_dictionaries(
    {
        "dx": st.integers(1, 16),
        "dr": st.integers(0, 6),
        "injury": st.integers(0, 15),
        "implants": st.sampled_from([[], [CLAWS], [CLAWS | {"charges": 1, "lasts": "rounds"}]]),
        "conditions": st.sampled_from([[], [STUNNED], [FALLEN], [{"kind": "retching", "duration": 2}]]),
    }
)
GEAR = st.lists(st.sampled_from([RIFLE, SWORD, GRENADE]), unique_by=lambda one: one["name"])


@given(st.tuples(MORPHS, MORPHS), st.tuples(GEAR, GEAR), st.integers(0, 999))
def test_no_pick_is_refused_and_every_turn_ends(morphs, gear, seed):
    table = Table({id: fighter(morphs[n], equipment=gear[n], name=id) for n, id in enumerate("ab")})
    dice, player = Rolled(seed), Context(gm=False)
    for me, other in ("ab", "ba") * 5:
        if table[me].fight:
            table = table.apply(me, build_action("eclipse", {"do": "next_turn"}), dice).table
        for _ in range(30):
            picks = [(id, TACTICS.answer(table[id])) for id in "ab"]
            picks.append((me, TACTICS.attack(table[me], other, table[other])))
            if (pick := next((one for one in picks if one[1]), None)) is None:
                break
            table = table.apply(*pick, dice, player).table
        assert pick is None
