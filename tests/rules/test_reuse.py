"""Sheets share figures while an action runs. That must never change a figure."""

import pytest

from resleeve.core.reuse import reusing
from resleeve.dice import Rolled
from resleeve.rules.games import sheet
from resleeve.rules.play import build_action, run_action
from tests.rules.eclipse.table import character as ego
from tests.rules.eclipse.test_fights import RIFLE, SKILLS
from tests.rules.phasesix.table import character as hero
from tests.rules.phasesix.test_combat import GUN, SHIELD

BOOSTER = {"id": "booster", "activation": "active", "action_cost": 0, "effects": {"dx": 2, "quickness": 2}}
ON, FIGHT, TURN = {"do": "activate", "implant": "booster"}, {"do": "start_fight"}, {"do": "next_turn"}
EGO = ego({"skills": SKILLS}, {"implants": [BOOSTER]}, equipment=[RIFLE], overrides={"level.rifle": 15})
EGO_STEPS = [
    {"do": "shake", "stress": 5, "derangement": 3},
    FIGHT,
    ON,
    {"do": "attack", "weapon": "rifle"},
    {"do": "change_health", "injury": 8, "fatigue": 8},
    TURN,
]
HERO = hero(weapons=[GUN], armour=[SHIELD], implants=[BOOSTER], figures={"bonus_dice": 2, "actions": 4})
HERO_STEPS = [
    FIGHT,
    TURN,
    {"do": "stance", "stance": "shield_block"},
    {"do": "attack", "weapon": "gun", "bonus_dice": 1},
    ON,
    {"do": "set_condition", "condition": "shocked"},
    {"do": "stow", "gear": "shield"},
    {"do": "change_health", "wounds": 10},
]


@pytest.mark.parametrize(("me", "steps"), [(EGO, EGO_STEPS), (HERO, HERO_STEPS)])
def test_a_shared_sheet_equals_a_fresh_one(me, steps):
    states = [me]
    for step in steps:
        states.append(run_action(states[-1], build_action(me.ruleset, step), dice=Rolled(1)).character)
    fresh = [sheet(state).report() for state in states]
    with reusing():
        assert [sheet(state).report() for state in states * 2] == fresh * 2


def test_the_engine_is_shared_only_inside_the_block():
    hurt = EGO.with_shell(injury=3)
    with reusing():
        assert sheet(hurt).engine is sheet(EGO).engine
    assert sheet(hurt).engine is not sheet(EGO).engine
