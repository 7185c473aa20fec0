import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import Refused
from resleeve.core.validation import validate
from resleeve.dice import Rolled
from resleeve.rules.common.action import Context
from resleeve.rules.games import game
from resleeve.rules.phasesix.entries import Foe
from resleeve.rules.phasesix.foes import foe_character
from resleeve.rules.play import build_action
from resleeve.rules.table import Table
from tests.rules.phasesix.table import character
from tests.rules.phasesix.test_combat import GUN, SHIELD, SWORD

TACTICS = game("phasesix").tactics
RIFLE = GUN | {"damage": 4, "reload_actions": 1}
CLAWS = {"id": "claws", "activation": "active", "energy": 4, "attack": {"damage": 4}}
SWING, SHOT = {"hits": 2, "melee": True}, {"hits": 2}


def fighter(**data):
    return character(**{"fight": {"round": 1}, **data})


def next_step(me, weapon=None):
    action = TACTICS.attack(me, "foe", character(name="Foe"), weapon)
    return action and action.to_data()


@pytest.mark.parametrize(
    ("attack", "data", "reaction"),
    [
        (SWING, {}, "dodge"),
        (SWING, {"weapons": [SWORD]}, "parry"),
        (SHOT, {"weapons": [SWORD]}, "none"),
        (SHOT, {"armour": [SHIELD]}, "shield"),
        (SWING, {"fight": {"round": 1, "used": 2}}, "none"),
        (SWING, {"unconscious": 1}, "none"),
        (SWING | {"resisted_at": 1}, {}, "none"),
    ],
)
def test_the_reaction_that_stops_most(attack, data, reaction):
    assert TACTICS.answer(fighter(attacks=[attack], **data)).reaction == reaction


def test_a_weapon_is_the_last_implant_to_be_given_up():
    me = fighter(implants=[CLAWS | {"state": "running"}, {"id": "eye", "energy": 1}], pending_failures=1)
    assert TACTICS.answer(me).to_data() == {"do": "fail", "implants": ["eye"]}
    assert TACTICS.answer(fighter()) is None


def test_the_best_weapon_is_used_reloaded_or_readied():
    assert next_step(fighter(weapons=[SWORD, RIFLE])) == {
        "do": "attack",
        "weapon": "gun",
        "target": "foe",
        "mode": "burst",
    }
    assert next_step(fighter(weapons=[RIFLE | {"fired": 5}])) == {"do": "reload", "weapon": "gun"}
    assert next_step(fighter(weapons=[SWORD | {"stowed": True}])) == {
        "do": "stow",
        "gear": "sword",
        "away": False,
    }
    assert next_step(fighter(implants=[CLAWS])) == {"do": "activate", "implant": "claws"}
    assert next_step(fighter(weapons=[SWORD, RIFLE]), "sword")["weapon"] == "sword"
    with pytest.raises(Refused):
        next_step(fighter(), "spoon")


@pytest.mark.parametrize("data", [{"fight": {"round": 1, "used": 2}}, {"fight": None}, {"dying": 1}])
def test_nothing_is_done_without_an_action(data):
    assert next_step(fighter(**data)) is None


WEAPONS = [SWORD, RIFLE, SWORD | {"name": "Axe", "damage": 5, "stowed": True, "preparation": 3}]
IMPLANTS = [
    [],
    [CLAWS],
    [CLAWS | {"uses": 1, "lasts": "rounds", "action_cost": 0, "ends_on_attack": True}],
    [{"id": "dart", "charges": 1, "attack": {"skill": "shooting", "hits": 3, "actions": 2}}],
    [{"id": "free", "attack": {"damage": 1, "actions": 0}}],
]
FIGHTERS = st.fixed_dictionaries(
    {
        "weapons": st.lists(st.sampled_from(WEAPONS), unique_by=lambda one: one["name"]),
        "armour": st.sampled_from([[], [SHIELD]]),
        "implants": st.sampled_from(IMPLANTS),
        "figures": st.fixed_dictionaries({"actions": st.integers(0, 3), "bonus_dice": st.integers(0, 1)}),
        "wounds": st.integers(0, 9),
    }
)


@given(FIGHTERS, FIGHTERS, st.integers(0, 999))
def test_no_pick_is_refused_and_every_turn_ends(first, second, seed):
    table = Table({"a": fighter(**first, name="a"), "b": fighter(**second, name="b")})
    dice, player = Rolled(seed), Context(gm=False)
    for me, other in ("ab", "ba") * 4:
        table = table.apply(me, build_action("phasesix", {"do": "next_turn"}), dice).table
        for _ in range(30):
            picks = [(id, TACTICS.answer(table[id])) for id in "ab"]
            picks.append((me, TACTICS.attack(table[me], other, table[other])))
            if (pick := next((one for one in picks if one[1]), None)) is None:
                break
            table = table.apply(*pick, dice, player).table
        assert pick is None


def test_a_foe_keeps_to_its_printed_attack_where_bare_hands_would_pierce():
    foe = validate(Foe, {"name": "Zombie", "strength": 4, "attacks": [{"name": "Bite", "dice": 5}]})
    me = foe_character(foe).replace(fight=fighter().fight)
    assert TACTICS.attack(me, "foe", character(name="Foe", figures={"protection": 4})).weapon == "bite"
