"""The examples of the rulebook's chapter on rolls, and the rulings and options of P and B5–B7."""

import pytest

from resleeve.core.errors import InputError
from resleeve.rules.games import sheet
from tests.rules.phasesix.table import Seat, character


def test_four_strength_dice_can_all_succeed():
    result = Seat(attributes={"strength": 4}).do("check", 5, 5, 7, 8, attribute="strength")
    assert (result["pool"], result["minimum_roll"], result["successes"]) == (4, 5, 4)


@pytest.mark.parametrize(("difficulty", "minimum"), [(-1, 4), (6, 11), (3, 8), (-9, 2)])
def test_an_easy_lock_and_a_hard_one(difficulty, minimum):
    thief = Seat(knowledge={"lock_picking": 2})
    result = thief.do("check", 1, 1, 1, knowledge="lock_picking", difficulty=difficulty)
    assert (result["pool"], result["minimum_roll"]) == (3, minimum)


def test_courage_falls_one_short_of_fourteen_and_a_destiny_die_needs_only_four():
    hero = Seat(skills={"courage": 4}, figures={"destiny_dice": 1})
    result = hero.do("check", 4, 2, 13, 7, 1, skill="courage", difficulty=9)
    assert (result["pool"], result["minimum_roll"], result["success"]) == (5, 14, False)
    assert hero.do("add_dice", 4, destiny=True)["successes"] == 1


def test_knowledge_adds_to_its_skill():
    courtier = Seat(attributes={"education": 2}, knowledge={"Etiquette": 3, "Chess": 2, "Bees (Nature)": 1})
    assert courtier.sheet["knowledge"] == {"etiquette": 5, "Chess": 2, "Bees (Nature)": 3}
    assert courtier.do("check", 5, 1, knowledge="Chess")["success"]
    assert courtier.do("check", 5, skill="First aid")["success"]
    assert courtier.refuses("check", knowledge="Chest") == "not_owned"


@pytest.mark.parametrize(("face", "successes"), [(4, 0), (5, 1), (10, 1), (11, 2), (17, 3), (23, 4), (29, 5)])
def test_critical_successes(face, successes):
    assert Seat().do("check", face, attribute="logic")["successes"] == successes


def test_a_negative_value_rolls_only_the_dice_spent_on_it():
    ada = Seat(attributes={"charm": -2}, figures={"bonus_dice": 2})
    assert ada.do("check", attribute="charm")["pool"] == 0
    assert ada.do("check", 5, attribute="charm", bonus_dice=1)["pool"] == 1
    assert ada.refuses("check", 5, 5, attribute="charm", bonus_dice=2) == "not_enough"


def test_the_floor_of_two_comes_after_all_modifiers():
    ada = Seat(figures={"minimum_roll": 1})
    assert ada.do("check", 1, attribute="logic")["minimum_roll"] == 2
    assert ada.do("check", 1, attribute="logic", difficulty=3)["minimum_roll"] == 4


def test_looking_for_a_concealed_thing():
    suspect = character(
        weapons=[{"name": "Rifle", "concealment": 4}], items=[{"name": "Rope", "concealment": 2}]
    )
    assert sheet(suspect)["concealment"] == 4
    assert Seat().do("check", 1, 1, 1, 1, 5, skill="perception", extra_dice=4)["pool"] == 5


def test_a_group_adds_its_successes_and_each_spends_their_own_dice():
    ada, bo = Seat(attributes={"apprehension": 2}), Seat(name="Bo", figures={"bonus_dice": 1})
    result = ada.do("group_check", 5, 11, 2, attribute="apprehension", group=[ada, bo], needed=4)
    assert (result["successes"], result["success"]) == (3, False)
    assert bo.do("add_dice", 5)["group"] == {"successes": 4, "needed": 4, "success": True}
    assert ada.me.last_roll is None


def strained(strain=7, **data):
    return Seat(implants=[{"id": "a", "strain": strain}], **data)


@pytest.mark.parametrize(("option", "dice"), [("twice", 3), ("once", 5)])
def test_rest_penalty(option, dice):
    ada = strained(11, attributes={"endurance": 5}, options={"rest_penalty": option})
    assert (ada.sheet["attributes"]["endurance"], ada.sheet["rest_dice"]) == (3, dice)


def test_the_rest_roll_ignores_shock_and_strain_and_comes_before_recovery():
    pump = {"id": "pump", "strain": 4, "state": "failed", "effects": {"endurance": 3}}
    ada = Seat(wounds=3, shocked=2, implants=[pump])
    result = ada.do("rest", 5, 11, 5)
    assert (result["pool"], result["minimum_roll"]) == (3, 5)
    assert (ada.me.wounds, ada.me.shocked, ada.sheet["rest_dice"]) == (0, 0, 6)


def test_an_empty_rest_pool_reports_its_failure_and_no_wound_means_no_roll():
    assert strained(16, wounds=1).do("rest")["pool"] == 0
    assert Seat().do("rest") == {}
    assert Seat().refuses("rest", 5) == "too_many"


def test_casting_suffers_from_shock_and_the_casters_own_minimum_roll():
    result = strained(3, shocked=1, figures={"minimum_roll": 4}).do("cast", 7, 1, pool=3, difficulty=1)
    assert (result["pool"], result["minimum_roll"]) == (2, 7)


def test_an_unnamed_healer_has_their_own_dice_and_a_minimum_of_five():
    ada = strained(1, shocked=3, wounds=4, figures={"minimum_roll": 3})
    result = ada.do("heal", 7, 7, 7, healer=3)
    assert (result["pool"], result["minimum_roll"], ada.me.wounds) == (3, 6, 2)
    ada.do("heal", 5, healer=1, amount=2)
    assert ada.me.wounds == 2


def test_first_aid_may_give_boosts_but_a_spell_still_heals():
    ada = Seat(wounds=4, options={"first_aid": "boosts"})
    ada.do("heal", 5, 5, 5, healer=3)
    assert (ada.me.wounds, ada.me.boosts) == (4, 2)
    ada.do("heal", 5, healer=1, amount=9)
    assert (ada.me.wounds, ada.me.boosts) == (0, 2)


def test_another_character_heals_with_their_real_values():
    doctor = Seat(
        name="Doc", knowledge={"medicine": 3}, shocked=1, poisoned=1, implants=[{"id": "x", "strain": 4}]
    )
    ada = strained(3, wounds=5)
    assert ada.do("heal", 8, 8, 7, healer=doctor)["minimum_roll"] == 8
    doctor.do("first_aid", 8, 8, 8, patient=ada, gm=False)
    assert ada.me.wounds == 2
    assert ada.do("heal", healer=doctor, amount=1)["minimum_roll"] == 10


@pytest.mark.parametrize(
    ("data", "place", "nearest"),
    [
        ({"attributes": {"endurence": 2}}, "attributes.endurence", "endurance"),
        ({"skills": {"shoting": 2}}, "skills.shoting", "shooting"),
        ({"figures": {"reroll": 2}}, "figures.reroll", "rerolls"),
        ({"implants": [{"id": "a", "effects": {"strenght": 1}}]}, "implants[0].effects.strenght", "strength"),
    ],
)
def test_a_misspelt_key_names_the_nearest(data, place, nearest):
    with pytest.raises(InputError) as caught:
        character(**data)
    assert place in str(caught.value) and nearest in str(caught.value)


def test_effects_for_the_other_game_are_ignored():
    effects = {"st": 1, "per": 1, "will": 1, "dodge": 1, "Stealth": 2, "strength": 1}
    shown = Seat(implants=[{"id": "a", "effects": effects}]).sheet
    assert (shown["attributes"]["strength"], shown["skills"]["stealth"]) == (2, 1)


def test_an_override_carries_into_what_derives_from_it():
    ada = Seat()
    ada.do("override", key="deftness", value=4)
    assert (ada.sheet["skills"]["shooting"], ada.sheet["evasion"]) == (4, 3)
