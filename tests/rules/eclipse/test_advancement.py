import pytest

from resleeve.core.errors import InputError, NeedsGM, Refused
from resleeve.rules.eclipse.builtin_catalogue import known_skill
from resleeve.rules.eclipse.game import GAME
from tests.rules.eclipse.table import CASE, SPLICER, Table


def blank():
    return Table(me=GAME.new("Kestrel", GAME.campaign_options()))


def test_creation_keeps_a_running_budget_and_gives_everything_back():
    table = blank()
    start = table.me
    table("set_attribute", attribute="iq", level=13, gm=False)
    table("set_skill", name="Gassenwissen", points=4, gm=False)
    table("new_trait", name="Fearlessness", level=3, gm=False)
    table("new_trait", name="Bad Temper", self_control=6, gm=False)
    table("buy_morph", morph=SPLICER, gm=False)
    table("buy_gear", item={"name": "Rope", "price": 2.5}, quantity=3, gm=False)
    assert (table["points"], table["points_left"], table["credits"], table["sleeved"]) == (
        20,
        130,
        37992.5,
        "splicer",
    )
    table("set_attribute", attribute="iq", level=10, gm=False)
    table("set_skill", name="Streetwise", points=0, gm=False)
    table("remove_trait", trait="fearlessness", gm=False)
    table("remove_trait", trait="Bad Temper", gm=False)
    table("sell_morph", morph="splicer", gm=False)
    table("sell_gear", item="rope", gm=False)
    assert table.me == start


def test_resleeving_is_free_in_creation_and_left_over_points_are_kept():
    table = blank()
    table("buy_morph", morph=SPLICER)
    table("buy_morph", morph=CASE)
    table("resleeve", morph="case")
    table("set_attribute", attribute="will", level=14)
    table("finish_creation", gm=False)
    assert (table["credits"], table["stress"], table["points_left"], table.me.creating) == (
        34000,
        0,
        130,
        False,
    )


@pytest.mark.parametrize(
    "step, cause",
    [
        ({"do": "set_attribute", "attribute": "iq", "level": 26}, "10 points more"),
        ({"do": "new_trait", "name": "Doomed", "points": -80}, "80 points of disadvantages"),
        ({"do": "give_morph", "morph": CASE | {"implants": [{"id": "eye", "energy": 2}]}}, "2 mA"),
    ],
)
def test_only_the_gm_lets_a_faulty_character_pass(step, cause):
    table = blank()
    table(**step)
    assert any(cause in warning for warning in table["warnings"])
    with pytest.raises(Refused, match=cause):
        table("finish_creation")
    with pytest.raises(NeedsGM):
        table("finish_creation", allow=True, gm=False)
    table("finish_creation", allow=True)
    assert not table.me.creating


def test_in_play_points_must_be_awarded_first():
    table = Table()
    with pytest.raises(Refused, match="takes 5 points"):
        table("set_attribute", attribute="per", level=11)
    table("give_points", amount=13)
    table("set_attribute", attribute="per", level=11, gm=False)
    assert [table("set_skill", name="Acting", gm=False)["cost"] for _ in range(4)] == [1, 1, 2, 4]
    assert (table["skills"], table["points_left"]) == ({"Acting": 12}, 0)
    with pytest.raises(NeedsGM):
        table("set_skill", name="Acting", points=1, gm=False)
    table("new_trait", name="Luck", free=True)
    table("new_trait", name="Paranoia", gm=False)
    assert (table["points"], table["points_left"]) == (28, 0)


def test_a_skill_of_ones_own_needs_its_figures():
    table = blank()
    with pytest.raises(InputError, match="attribute and difficulty"):
        table("set_skill", name="Drone Racing", points=4)
    table("set_skill", name="Drone Racing", points=4, attribute="per", difficulty="hard")
    assert table["skills"] == {"Drone Racing": 10}


def test_a_catalogue_skill_moves_to_charisma_and_takes_its_specialisation():
    table = Table({"cha": 14}, creating=True)
    standard = {"id": "gcs:1", "name": "Merchant", "attribute": "iq", "difficulty": "average"}
    table("learn_skill", skill=standard | {"specialization": "@Goods@"}, specialization="Morphs", points=2)
    table("learn_skill", skill=known_skill("Guns").to_data(), specialization="Rifle")
    table("set_skill", name="Guns (Rifle)")
    assert table["skills"] == {"Merchant (Morphs)": 14, "Guns (Rifle)": 11}


def test_a_package_adds_to_what_is_there():
    table = Table({"skills": [{"name": "Acting", "points": 2}]}, creating=True)
    package = {
        "name": "Spy",
        "per": 1,
        "traits": [{"name": "Paranoia"}],
        "skills": [{"name": "Acting", "points": 2}],
    }
    assert table("add_package", package=package) == {"cost": -3}
    assert (table["skills"], table["attributes"]["per"]) == ({"Acting": 11}, 11)


def test_levels_and_modifiers_change_a_stated_cost():
    table = Table(
        {"traits": [{"name": "Fearlessness", "level": 2, "points": 4}, {"name": "Luck", "points": 15}]},
        creating=True,
    )
    assert table("change_trait", trait="Fearlessness", level=5) == {"cost": 6}
    assert table("add_modifier", trait="Luck", modifier={"name": "Active", "cost": "-40%"}) == {"cost": -6}
    assert table("switch_modifier", trait="Luck", modifier="Active") == {"cost": 6}
    with pytest.raises(Refused, match="no levels"):
        table("change_trait", trait="Luck", level=2)


def test_a_morphs_traits_are_the_gms_and_cost_the_ego_nothing():
    table = Table()
    with pytest.raises(NeedsGM):
        table("new_trait", name="Hard to Kill", holder="morph", gm=False)
    table("new_trait", name="Hard to Kill", holder="morph")
    assert (len(table.me.morph.traits), table["points"]) == (1, 0)
