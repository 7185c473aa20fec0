"""The examples of the rulebook's chapter on combat come first."""

import pytest

from resleeve.core.validation import validate
from resleeve.dice import Pool
from resleeve.outline import outline
from resleeve.rules.phasesix.combat import defending
from resleeve.rules.phasesix.combat.hits import CoverRoll, CriticalPool, grade
from resleeve.rules.phasesix.entries import Foe
from resleeve.rules.phasesix.foes import foe_character
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from tests.rules.phasesix.table import Seat, character

SWORD = {"name": "Sword", "damage": 2}
GUN = {"name": "Gun", "skill": "shooting", "modes": ["burst", "single_shot"], "range": 10, "capacity": 5}
SHIELD = {"name": "Shield", "category": "shield", "cover": 5}


def fighter(**data):
    """At the start of their first turn."""
    return Seat(fight={"round": 1}, **data)


def armoured(**protection):
    return fighter(armour=[{"name": "Coat", "protection": protection}])


def test_initiative_is_the_sum_of_exploding_quickness_dice():
    rogue = Seat(attributes={"quickness": 4})
    assert rogue.do("start_fight", 4, 5, 1, 17, 2)["initiative"] == 27


def test_a_saved_action_parries_two_of_three_hits_with_a_shield():
    hero, robber = fighter(armour=[SHIELD]), fighter(name="Robber", attributes={"strength": 4})
    hero.do("attack", 1)
    robber.do("attack", 5, 5, 5, 2, target=hero)
    assert hero.do("defend", 5, 5, 2, reaction="shield")["wounds"] == 1
    assert (hero.sheet["actions_left"], hero.sheet["pending_attacks"]) == (0, 0)


def test_four_five_five_fourteen_is_two_hits_and_a_critical_one():
    result = Seat(skills={"hand_to_hand_combat": 3}).do("attack", 4, 5, 5, 14)
    assert (result["hits"], result["critical_hits"], result["extra_wounds"]) == (2, 1, 0)


def test_a_gown_against_bleeding_stops_the_normal_hit_but_not_the_critical_one():
    patient = armoured(bleeding=1)
    assert patient.do("take_hits", hits=1, critical_hits=1)["wounds"] == 1
    assert patient.do("take_hits", hits=1)["wounds"] == 1


def test_a_tabard_gives_up_its_two_normal_units_against_six_hits_and_a_critical_one():
    result = armoured(normal=2, bleeding=1).do("take_hits", hits=6, critical_hits=1, keep=["bleeding"])
    assert (result["hits"], result["critical_hits"], result["wounds"]) == (4, 1, 5)


def test_a_rough_dagger_that_wounds_causes_bleeding():
    cultist = fighter(name="Cultist", weapons=[{"name": "Dagger", "damage": 1, "keywords": {"bleeding": 1}}])
    hero, plated = fighter(), armoured(normal=2)
    for victim in (hero, plated):
        cultist.do("attack", 5, 5, weapon="dagger", target=victim)
        victim.do("defend")
    assert (hero.me.wounds, hero.me.bleeding, plated.me.wounds, plated.me.bleeding) == (2, 1, 0, 0)


@pytest.mark.parametrize(("face", "wounds"), [(5, 0), (11, 1), (17, 2), (23, 3), (29, 4)])
def test_megacritical_hits_pass_armour(face, wounds):
    victim = armoured(normal=3)
    Seat(name="Bo").do("attack", face, target=victim)
    assert victim.do("defend")["wounds"] == wounds


def test_recoil_grows_by_two_until_something_else_is_done():
    ada = fighter(weapons=[{**GUN, "capacity": 9}], figures={"actions": 6})
    shots = [ada.do("attack", 11, weapon="gun") for _ in range(3)]
    assert [(shot["minimum_roll"], shot["critical_hits"]) for shot in shots] == [(5, 1), (7, 0), (9, 0)]
    ada.do("spend_action", what="Run")
    assert ada.do("attack", 1, weapon="gun")["minimum_roll"] == 5
    steady = fighter(weapons=[{**GUN, "recoil_compensation": 1}])
    assert [steady.do("attack", 1, weapon="gun")["minimum_roll"] for _ in range(2)] == [5, 6]


def test_a_quick_reaction_is_one_action_until_the_first_turn():
    slow, quick = Seat(), Seat()
    slow.do("start_fight", 3, 1)
    quick.do("start_fight", 3, 5)
    assert (slow.sheet["actions_left"], quick.sheet["actions_left"]) == (0, 1)
    assert slow.refuses("take_hits", 7, hits=1, reaction="dodge") == "before_first_turn"
    assert quick.do("next_turn")["actions_left"] == 2


def test_a_burst_has_two_more_dice_no_critical_hits_and_takes_three_shots():
    ada = fighter(weapons=[{**GUN, "reload_actions": 4}])
    result = ada.do("attack", 17, 5, 1, weapon="gun", mode="burst")
    assert (result["hits"], result["critical_hits"]) == (2, 0)
    assert ada.refuses("attack", 1, 1, 1, weapon="gun", mode="burst") == "ammunition"
    ada.do("reload", weapon="gun")
    assert [ada.do("next_turn")["actions_left"] for _ in range(3)] == [0, 1, 2]
    assert ada.me.weapons[0].ammunition == 5


def test_distance():
    ada = Seat(weapons=[GUN])
    assert [ada.do("attack", 1, weapon="gun", distance=m)["minimum_roll"] for m in (10, 10.5, 20)] == [
        5,
        7,
        7,
    ]
    assert ada.refuses("attack", 1, weapon="gun", distance=21) == "too_far"
    assert ada.refuses("attack", 1, weapon="gun", mode="throwing") == "mode"


def test_aim_is_capped_by_perception_lasts_over_turns_and_is_lost_to_a_hit():
    ada = fighter(attributes={"apprehension": 3})
    ada.do("aim", actions=2)
    ada.do("next_turn")
    aimed = ada.me
    assert ada.do("attack", 8)["critical_hits"] == 1
    ada.me = aimed
    assert ada.do("attack", 7)["critical_hits"] == 0
    ada.me = aimed
    ada.do("take_hits", hits=1)
    assert ada.do("attack", 8)["critical_hits"] == 0
    ada.do("aim", purpose="accurate")
    ada.do("next_turn")
    assert ada.do("attack", 4)["hits"] == 1


def test_bare_hands_gain_from_strength_and_quickness_and_a_massive_blow_from_strength():
    ada = fighter(attributes={"strength": 4, "quickness": 3}, figures={"actions": 4})
    result = ada.do("attack", seed=1)
    assert (result["pool"], result["piercing"]) == (5, 1)
    assert ada.do("attack", extra_actions=2, seed=1)["pool"] == 9
    assert ada.refuses("attack", seed=1) == "no_actions"


def test_weapon_modifications_change_the_attack():
    scope = {"name": "Scope", "changes": {"damage": 1, "accuracy": 1, "critical_hits": -1, "piercing": 2}}
    result = Seat(weapons=[{**GUN, "modifications": [scope]}]).do("attack", 4, 10, weapon="gun")
    assert [result[key] for key in ("minimum_roll", "hits", "critical_hits", "piercing")] == [4, 1, 1, 2]


def test_a_dodge_is_harder_for_each_hit_and_avoids_them_all():
    ada = fighter(attributes={"quickness": 4, "deftness": 3}, armour=[{"name": "Mail", "encumbrance": 2}])
    result = ada.do("take_hits", 8, 1, hits=2, critical_hits=1, reaction="dodge")
    assert (result["dodge"]["pool"], result["dodge"]["minimum_roll"], result["wounds"]) == (2, 8, 0)
    assert ada.refuses("take_hits", 8, 1, hits=1, ranged=True, reaction="dodge") == "ranged"


@pytest.mark.parametrize(("dice", "left"), [((5, 5, 5), (0, 1)), ((11, 1, 1), (2, 0)), ((11, 11, 1), (1, 0))])
def test_only_a_critical_parry_stops_a_critical_hit(dice, left):
    result = fighter(weapons=[SWORD]).do("take_hits", *dice, hits=2, critical_hits=1, reaction="parry")
    assert (result["hits"], result["critical_hits"]) == left


def test_a_parry_takes_a_ready_melee_weapon():
    ada = fighter(weapons=[GUN, {**SWORD, "stowed": True}])
    assert ada.refuses("take_hits", 5, hits=1, reaction="parry") == "no_parry"
    assert ada.refuses("attack", 1, 1, 1, weapon="sword") == "stowed"
    ada.do("stow", gear="sword", away=False)
    assert ada.do("take_hits", 5, 1, 1, hits=1, reaction="parry")["wounds"] == 0


def test_cover_is_rolled_apart_for_normal_and_critical_hits_and_the_best_counts():
    ada = fighter(hunkered=True)
    result = ada.do("take_hits", 4, 3, 6, hits=2, critical_hits=1, cover=4)
    assert (result["hits"], result["critical_hits"]) == (1, 0)
    assert ada.do("take_hits", 5, 6, hits=2)["wounds"] == 1


def test_a_shield_block_costs_two_actions_and_then_covers_for_free():
    ada = fighter(armour=[SHIELD])
    ada.do("stance", stance="shield_block")
    assert ada.do("take_hits", 5, hits=1, ranged=True)["wounds"] == 0
    assert fighter().refuses("stance", stance="shield_block") == "no_shield"


@pytest.mark.parametrize(("piercing", "wounds", "next_wounds"), [(0, 0, 2), (1, 0, 3), (2, 1, 3), (3, 2, 0)])
def test_piercing_uses_up_units_without_effect_and_hopeless_armour_is_kept(piercing, wounds, next_wounds):
    ada = armoured(normal=3)
    assert ada.do("take_hits", hits=2, piercing=piercing)["wounds"] == wounds
    assert ada.do("take_hits", hits=3)["wounds"] == next_wounds


def test_special_protection():
    assert (
        armoured(critical=1, normal=1).do("take_hits", hits=1, critical_hits=2, extra_wounds=2)["wounds"] == 1
    )
    assert armoured(demonic=1).do("take_hits", hits=4, demonic=True)["wounds"] == 1
    ada = armoured(poison=1)
    ada.do("take_hits", hits=3, conditions={"poisoned": 2, "burning": 1})
    assert (ada.me.wounds, ada.me.poisoned, ada.me.burning) == (2, 0, 1)


def test_innate_protection_returns_each_turn_and_armour_after_the_fight():
    ada = fighter(figures={"protection": 1}, armour=[{"name": "Coat", "protection": {"normal": 1}}])
    assert ada.do("take_hits", hits=3)["wounds"] == 1
    ada.do("next_turn")
    assert ada.do("take_hits", hits=3)["wounds"] == 2
    ada.do("end_fight")
    ada.do("start_fight", 1, 1)
    assert ada.do("take_hits", hits=3)["wounds"] == 1


def test_an_explosion_of_three_hits_with_two_wounds_each():
    assert armoured(normal=1).do("take_hits", hits=3, wounds_each=2)["wounds"] == 4


def test_knockout_disarming_and_coup_de_grace():
    ada, bo = Seat(attributes={"strength": 3}), fighter(name="Bo", weapons=[SWORD])
    assert ada.do("attack", 7, 7, 5, target=bo, intent="disarm")["hits"] == 2
    bo.do("defend", 5)
    ada.do("attack", 5, 5, 5, target=bo, intent="knock_out")
    bo.do("defend", 5)
    assert (bo.me.weapons[0].stowed, bo.me.unconscious, bo.me.wounds) == (True, 2, 0)
    ada.do("attack", 5, 5, 5, target=bo, intent="finish")
    bo.do("defend")
    assert (bo.me.dying, bo.me.unconscious) == (3, 0)


def test_dice_buy_and_steal_actions():
    ada, bo = fighter(figures={"bonus_dice": 1, "destiny_dice": 1}), fighter(name="Bo")
    ada.do("gain_action")
    assert ada.do("gain_action", target=bo)["actions_left"] == 4
    assert bo.do("next_turn")["actions_left"] == 1
    assert ada.refuses("gain_action") == "not_enough"


def test_two_weapons_give_an_action_and_a_propped_gun_is_surer():
    ada = fighter(weapons=[GUN, {**GUN, "id": "twin"}])
    ada.do("stance", stance="two_weapons")
    ada.do("stance", stance="supported")
    assert ada.do("attack", 1, weapon="gun")["minimum_roll"] == 4
    assert ada.sheet["actions_left"] == 1
    assert Seat().do("attack", 1, off_hand=True, walking=True)["minimum_roll"] == 7


def test_a_missed_throw_deviates():
    result = Seat().do("throw", 2, 1, 2, 4)
    assert (result["direction"], result["metres"]) == (3, 4)


def test_a_waiting_attack_must_be_answered_or_waived():
    ada = fighter(attacks=[{"hits": 2}])
    assert ada.refuses("end_fight") == "answer_first"
    assert ada.refuses("waive_attack", gm=False) == "needs_gm"
    ada.do("waive_attack")
    assert ada.refuses("rest") == "in_fight"
    assert ada.refuses("defend") == "no_attack"


def test_a_foe_fights_with_its_printed_dice():
    attacks = [
        {"name": "Bite", "dice": 5, "conditions": {"poisoned": 1}},
        {"name": "Bite", "dice": 1, "range": 5},
    ]
    ghoul, ada = Seat(), Seat()
    ghoul.me = foe_character(validate(Foe, {"name": "Ghoul", "health": 4, "strength": 3, "attacks": attacks}))
    assert ghoul.do("attack", 5, 5, 1, 1, 1, weapon="bite", target=ada)["pool"] == 5
    assert ghoul.do("attack", 1, weapon="bite-2")["pool"] == 1
    ada.do("defend")
    ghoul.do("take_hits", hits=4)
    assert (ada.me.wounds, ada.me.poisoned, ghoul.me.dying) == (2, 1, 1)


def test_the_outcomes_of_a_strike_and_of_cover_are_exact():
    outcomes = CriticalPool(3, 5, 11).outcomes()
    assert sum(chance for _, chance in outcomes) == pytest.approx(1, abs=1e-12)
    critical = sum(chance for faces, chance in outcomes if grade([f for f in faces if f >= 5], 11)[1])
    assert critical == pytest.approx(Pool(3, 11).chance)
    cover = CoverRoll(3, 5)
    assert sum(cover.stopped(faces) * chance for faces, chance in cover.outcomes()) == pytest.approx(1)


@pytest.mark.parametrize(("hits", "criticals"), [(1, 0), (3, 0), (0, 1), (2, 2), (9, 0)])
def test_the_chance_of_a_parry_is_that_of_stopping_every_hit(hits, criticals):
    waiting = {"hits": hits, "criticals": [0] * criticals, "melee": True}
    me = character(weapons=[SWORD], attacks=[waiting])
    check, attack = defending.parry(PhaseSixSheet(me), defending.best_parry(me)), me.attacks[0]
    stopped = 0
    for faces, chance in check.throws()[0].outcomes():
        graded = grade([face for face in faces if face >= check.minimum], check.critical)
        stopped += chance * (not defending.parried(attack, *graded).total)
    shown = {one.action.get("reaction"): one.chance for one in outline(me).pending[0].buttons}
    assert shown["parry"] == pytest.approx(stopped, abs=1e-6)
