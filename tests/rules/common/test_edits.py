import pytest

from resleeve.core.errors import InputError, NeedsGM, Refused
from resleeve.rules.common.action import Context
from resleeve.rules.games import build_character, sheet
from resleeve.rules.play import build_action, run_action

EYE = {"id": "eye", "name": "Eye", "strain": 2, "charges": 3}
ADA = {"ruleset": "phasesix", "name": "Ada", "money": 10, "implants": [EYE]}


def do(character, gm=True, **action):
    return run_action(character, build_action(character.ruleset, action), context=Context(gm=gm))


def test_an_override_carries_through_the_rules_until_it_is_lifted():
    ada = build_character(ADA)
    strained = do(ada, do="override", key="strain", value=11).character
    assert (sheet(strained).figures()["strain_tier"], sheet(strained).figures()["heal_penalty"]) == (2, 6)
    assert do(strained, do="override", key="strain").character == ada
    with pytest.raises(Refused, match="did you mean “strain”"):
        do(ada, do="override", key="strian", value=1)


def test_set_finds_list_entries_by_id_and_checks_the_result():
    ada = build_character(ADA)
    outcome = do(ada, do="set", path="implants.eye.charges", value=1)
    assert outcome.character.implants[0].charges == 1
    assert str(outcome.events[0]) == "The GM sets implants.eye.charges from 3 to 1."
    for path, value in [("wounds", -1), ("implants.ear.charges", 1), ("wunds", 1), ("name.x", 1)]:
        with pytest.raises(InputError):
            do(ada, do="set", path=path, value=value)


def test_a_player_can_spend_money_but_neither_make_it_nor_owe_it():
    ada = build_character(ADA)
    assert do(ada, gm=False, do="give_money", amount=-2.5).character.money == 7.5
    with pytest.raises(NeedsGM):
        do(ada, gm=False, do="give_money", amount=1)
    with pytest.raises(NeedsGM):
        do(ada, gm=False, do="set", path="money", value=99)
    with pytest.raises(Refused, match="costs 11"):
        do(ada, do="give_money", amount=-11)


def test_a_free_roll_takes_dice_as_typed():
    assert do(build_character(ADA), do="roll_dice", expression="2d6+1", dice="3, 4").result["total"] == 8


def test_an_unknown_action_names_the_nearest_or_the_other_game():
    with pytest.raises(InputError, match="did you mean “activate”"):
        build_action("phasesix", {"do": "activat"})
    with pytest.raises(InputError, match="other game"):
        build_action("phasesix", {"do": "resleeve"})
