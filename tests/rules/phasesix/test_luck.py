import pytest

from tests.rules.phasesix.table import Seat, character

LUCKY = {"bonus_dice": 2, "destiny_dice": 1, "rerolls": 1}
SURPLUS = [{"id": "cell", "energy": -10}, {"id": "lamp", "activation": "active", "charges": 2}]
EYE = {"id": "eye", "strain": 2}


def test_nothing_is_stored_for_a_character_with_nothing_to_spend():
    ada = Seat(figures={"rerolls": 1})
    ada.do("check", 1, attribute="logic")
    ada.do("reroll", 2)
    assert "last_roll" not in ada.me.to_data()
    assert ada.refuses("reroll", 5) == "no_roll"


def test_bonus_dice_are_added_one_after_another_until_a_rest():
    ada = Seat(figures=LUCKY)
    ada.do("check", 1, attribute="logic")
    assert not ada.do("add_dice", 2)["success"]
    assert ada.log[0].startswith("Ada adds 1 bonus die to the roll")
    result = ada.do("add_dice", 5)
    assert (result["faces"], result["success"], ada.sheet["bonus_dice"]) == ([1, 2, 5], True, 0)
    assert ada.refuses("add_dice", 5) == "not_enough"
    ada.do("rest")
    assert ada.sheet["bonus_dice"] == 2


def test_dice_spent_beforehand_cannot_be_spent_again():
    ada = Seat(figures=LUCKY)
    ada.do("check", 1, 1, 1, attribute="logic", bonus_dice=2)
    assert ada.refuses("add_dice", 5) == "not_enough"
    assert ada.do("reroll", 1, 1, 5)["success"]
    assert (ada.sheet["bonus_dice"], ada.sheet["rerolls"]) == (0, 0)


def test_a_destiny_reroll_makes_every_die_count_from_four():
    ada = Seat(attributes={"logic": 3}, figures=LUCKY)
    ada.do("check", 5, 5, 5, attribute="logic", difficulty=9)
    assert ada.do("reroll", 4, 3, 11, destiny=True)["successes"] == 3


def test_an_empty_pool_cannot_be_rerolled():
    ada = Seat(shocked=1, figures=LUCKY)
    ada.do("check", attribute="logic")
    assert ada.refuses("reroll") == "nothing_to_reroll"
    assert ada.do("add_dice", 5)["success"]


def test_a_discharge_is_taken_back_also_after_saving_and_loading():
    ada = Seat(implants=SURPLUS, figures=LUCKY, shocked=0)
    ada.do("activate", 3, implant="lamp")
    assert (ada.me.wounds, ada.me.shocked) == (1, 1)
    ada.me = character(**ada.me.to_data())
    assert ada.do("add_dice", 4, destiny=True)["discharge"]["success"]
    assert (ada.me.wounds, ada.me.shocked) == (0, 0)
    assert ada.sheet["implants"]["lamp"] == {"state": "running", "charges": 1}


def test_a_failed_operation_is_rerolled_and_its_wounds_go():
    ada = Seat(figures=LUCKY, options={"surgery_wounds": 2})
    ada.do("install", 1, implant=EYE, surgeon=1)
    assert ada.me.wounds == 2
    ada.do("reroll", 7)
    assert (ada.me.wounds, list(ada.sheet["implants"])) == (0, ["eye"])


def test_a_surgeon_spends_their_own_dice_and_the_patient_cannot():
    ada, doctor = Seat(figures=LUCKY), Seat(name="Doc", figures={"bonus_dice": 2})
    ada.do("install", 1, implant=EYE, surgeon=doctor)
    assert ada.refuses("add_dice", 7) == "others_roll"
    assert Seat(name="Cy", figures=LUCKY).refuses("add_dice", 7, patient=ada) == "others_roll"
    doctor.do("add_dice", 2, patient=ada, gm=False)
    assert doctor.do("add_dice", 7, patient=ada, gm=False)["success"]
    assert (doctor.sheet["bonus_dice"], ada.sheet["bonus_dice"]) == (0, 2)
    assert list(ada.sheet["implants"]) == ["eye"] and ada.me.last_roll is None


def test_operating_on_oneself_uses_ones_own_dice():
    ada = Seat(figures=LUCKY)
    ada.do("install", 1, implant=EYE, surgeon=ada)
    assert ada.do("reroll", 7)["success"]


def test_a_rest_does_not_pay_for_its_own_rerolls():
    ada = Seat(wounds=3, figures={"rerolls": 2}, spent={"rerolls": 1})
    ada.do("rest", 1, 1, 1)
    ada.do("reroll", 5, 1, 1)
    assert (ada.me.wounds, ada.sheet["rerolls"]) == (2, 2)
    assert ada.refuses("reroll", 5, 5, 5) == "no_roll"


def test_the_other_rolls_of_the_action_stay_as_they_fell():
    ada = Seat(bleeding=2, poisoned=1, figures=LUCKY)
    ada.do("next_turn", 1, 5)
    assert (ada.me.wounds, ada.me.poisoned) == (2, 0)
    ada.do("reroll", 5)
    assert (ada.me.wounds, ada.me.poisoned) == (0, 0)


def test_the_next_action_or_an_edit_makes_the_roll_final():
    ada = Seat(implants=SURPLUS, figures=LUCKY)
    ada.do("activate", 3, implant="lamp")
    ada.do("describe", notes="Ouch")
    rolled = ada.me
    ada.me = rolled.replace(wounds=5)
    assert ada.refuses("reroll", 15) == "moved_on"
    ada.me = rolled
    ada.do("deactivate", implant="lamp")
    assert ada.refuses("reroll", 15) == "no_roll"


def test_an_attack_is_settled_again_until_it_is_answered():
    ada, foe = Seat(figures=LUCKY), Seat(name="Foe")
    ada.do("attack", 1, target=foe)
    assert ada.refuses("add_dice", 5) == "name_target"
    ada.do("add_dice", 5, target=foe)
    ada.do("add_dice", 11, target=foe)
    assert [(attack.hits, attack.criticals) for attack in foe.me.attacks] == [(1, (0,))]
    foe.do("defend")
    assert ada.refuses("reroll", 5, 5, 5, target=foe) == "moved_on"


def test_rerolled_first_aid_replaces_what_it_healed():
    ada, bo = Seat(figures=LUCKY), Seat(name="Bo", wounds=5)
    ada.do("first_aid", 5, patient=bo)
    ada.do("reroll", 17, target=bo)
    assert bo.me.wounds == 3


def test_a_stored_roll_cannot_smuggle_in_the_gms_actions():
    kept = {
        "action": {"do": "give_points", "amount": 9},
        "throws": [{"what": "logic", "minimum": 5, "faces": [1]}],
    }
    assert Seat(figures=LUCKY, last_roll=kept).refuses("reroll", 5) == "no_roll"


def test_an_awarded_destiny_die_goes_first_and_does_not_come_back():
    ada = Seat(figures={"destiny_dice": 1})
    assert ada.refuses("give_destiny_dice", gm=False) == "needs_gm"
    ada.do("give_destiny_dice")
    ada.do("check", 1, 4, attribute="logic", destiny_dice=1)
    assert ada.sheet["destiny_dice"] == 1
    ada.do("rest")
    assert ada.sheet["destiny_dice"] == 1


def test_the_offers_show_what_each_would_add():
    ada = Seat(attributes={"logic": 2}, figures=LUCKY)
    ada.do("check", 1, 1, attribute="logic")
    chances = [offer.chance for offer in ada.buttons() if "roll" in offer.action]
    assert chances == pytest.approx([1 / 3, 5 / 9, 1 / 2, 3 / 4])
