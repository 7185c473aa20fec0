import pytest

from resleeve.core.errors import NeedsGM, Refused
from resleeve.rules.eclipse.game import GAME
from tests.rules.eclipse.table import CASE, SPLICER, Table, character

TOLLS = GAME.campaign_options().to_data()


def stable(**fields):
    return Table(morphs=[SPLICER, CASE], **fields)


def test_a_new_campaign_charges_fee_time_and_stress():
    table = stable(options=TOLLS, credits=1700)
    assert table("backup") == {"label": "2142-03-01", "fee": 100, "hours": 1, "stress": 0}
    assert table("resleeve", morph="case") == {"fee": 500, "hours": 2, "stress": 1}
    table("restore", label="2142-03-01")
    assert (table["credits"], table["stress"], table["sleeved"]) == (100, 2, "case")
    with pytest.raises(Refused, match="costs 500"):
        table("resleeve", morph="splicer")


def test_a_label_used_again_loses_no_backup():
    table = stable()
    table("backup", label="safe")
    table("shake", stress=3)
    table("backup", label="safe")
    table("restore", label="safe-2")
    assert (table["stress"], table["quiet"]) == (0, True)
    table("restore", label="safe")
    assert (table["stress"], table["quiet"]) == (3, False)


def test_only_the_gm_restores_a_living_ego():
    table = stable()
    table("backup", label="safe", gm=False)
    with pytest.raises(NeedsGM):
        table("restore", label="safe", gm=False)
    table("shake", stress=3)
    table("die", stack_lost=True, gm=False)
    with pytest.raises(Refused, match="stack is lost"):
        table("recover_stack")
    table("restore", label="safe", morph="case", gm=False)
    assert (table["life"], table["stress"], table["sleeved"]) == ("alive", 0, "case")


def test_a_recovered_stack_is_the_ego_as_it_was():
    table = stable()
    table("shake", derangement=2)
    ego = table.me.ego
    table("die")
    with pytest.raises(Refused, match="waits in the dead morph's stack"):
        table("roll", 9, attribute="iq")
    with pytest.raises(Refused, match="Splicer is dead"):
        table("recover_stack", morph="splicer")
    table("recover_stack", morph="case")
    assert (table.me.ego, table["sleeved"]) == (ego, "case")


def test_with_neither_stack_nor_backup_the_character_is_dead():
    table = stable()
    table("die")
    table("lose_stack")
    assert table["life"] == "dead"


def test_the_poor_come_back_too():
    table = stable(options=TOLLS, credits=30)
    table("die")
    assert table("recover_stack")["fee"] == 30
    assert (table["life"], table["sleeved"], table["credits"]) == ("alive", None, 0)


def test_a_fork_is_a_second_character_with_the_backups_ego():
    table = stable(options=TOLLS, credits=2000)
    table("backup", label="safe")
    table("shake", derangement=4)
    table("fork", label="safe", morph="case", name="Echo")
    fork = Table(me=table.outcome.created[0])
    assert (fork.me.name, fork["sleeved"], fork["derangement"], fork["stress"], fork["credits"]) == (
        "Echo",
        "case",
        0,
        2,
        0,
    )
    assert (table["morphs"], table["derangement"], table["credits"]) == (["splicer"], 4, 900)


def test_selling_and_renting_out():
    table = stable()
    table("rent_out", morph="case", gm=False)
    table("end_day")
    table("downtime", days=9)
    assert table["credits"] == 80
    with pytest.raises(Refused, match="rented out"):
        table("resleeve", morph="case")
    table("take_back", morph="case")
    with pytest.raises(NeedsGM):
        table("sell_morph", morph="case", price=2001, gm=False)
    with pytest.raises(Refused, match="being worn"):
        table("sell_morph", morph="splicer")
    table("sell_morph", morph="case", gm=False)
    assert (table["credits"], table["morphs"]) == (2080, ["splicer"])


def test_a_second_morph_of_a_kind_must_be_asked_for_and_a_gift_needs_the_gm():
    table = Table(credits=12000)
    with pytest.raises(Refused, match="already owned"):
        table("buy_morph", morph=SPLICER)
    table("buy_morph", morph=SPLICER | {"id": "homebrew:splicer"}, another=True)
    with pytest.raises(NeedsGM):
        table("give_morph", morph=CASE, gm=False)
    table("give_morph", morph=CASE)
    assert (table["morphs"], table["credits"]) == (["splicer", "splicer-2", "case"], 0)


def test_a_morph_without_a_price_needs_one():
    table = Table(credits=50)
    with pytest.raises(Refused, match="no listed price"):
        table("buy_morph", morph=CASE | {"price": None})
    table("buy_morph", morph=CASE | {"price": None}, price=20, gm=False)
    assert table["credits"] == 30


def test_morphs_for_points():
    table = Table({"unspent_points": 50}, options={"morph_cost": "points"})
    table("buy_morph", morph={"id": "fury", "price": 9, "st": 12, "dx": 11, "bonuses": {"per": 1}}, gm=False)
    assert (table["points_left"], table["points"], table["credits"]) == (5, 0, 0)
    with pytest.raises(Refused, match="takes 10 points"):
        table("buy_morph", morph={"id": "stated", "points": 10}, gm=False)
    table("sell_morph", morph="fury")
    assert (table["points_left"], table["credits"]) == (50, 0)


def test_gear_goes_along_unless_it_is_the_bodys():
    table = stable(credits=100)
    table("new_gear", name="Vest", dr=3, price=60)
    table("new_gear", name="Plating", dr=5, of_body=True)
    assert table.value("dr") == 8
    table("move_gear", item="Vest", place="packed")
    assert table.value("dr") == 5
    table("move_gear", item="Vest", place="ready")
    table("resleeve", morph="case")
    assert table.value("dr") == 3
    table("sell_gear", item="vest")
    assert (table.value("dr"), table["credits"]) == (0, 70)


def test_a_choice_in_a_morphs_trait_survives_saving_and_resleeving():
    table = Table(morphs=[SPLICER | {"traits": [{"id": "immune", "name": "Immunity (@Hazard@)"}]}, CASE])
    table("fill_blank", trait="immune", holder="morph", blank="Hazard", text="Vacuum", gm=False)
    table("resleeve", morph="case")
    table("resleeve", morph="splicer")
    assert table.me.morph.traits[0].title == "Immunity (Vacuum)"


def test_another_character_operates_with_their_own_steady_hand():
    table = Table()
    skills = [{"name": "Surgery", "points": 8}]
    table.others["doc"] = character({"iq": 15, "stress": 2, "skills": skills})
    assert table("install", 9, implant={"id": "eye", "strain": 3}, surgeon="doc")["target"] == 10
    table.others["doc"] = character()
    with pytest.raises(Refused, match="cannot roll Surgery"):
        table("remove", 9, implant="eye", surgeon="doc")


@pytest.mark.parametrize(
    "skill, rolls", [("Psychology (Clinical)", [11, 12]), ("Psychology (Applied)", [10])]
)
def test_another_character_counsels_with_the_right_skill(skill, rolls):
    table = Table({"derangement": 5})
    table.others["doc"] = character({"iq": 12, "skills": [{"name": skill, "points": 4}]})
    table("end_day", *rolls, therapist="doc")
    assert table["derangement"] == 5 - len(rolls)


def test_an_implant_that_heals_at_rest_does_so_on_each_day_of_downtime():
    machine = {
        "injury": 9,
        "traits": [{"name": "Unhealing"}],
        "implants": [{"id": "bots", "heals_at_rest": 2}],
    }
    table = Table(morph=machine)
    assert table("downtime", days=3)["healed"] == 6
    table("rest")
    assert table["injury"] == 1


def test_downtime_heals_and_counsels_day_by_day_until_nothing_is_left():
    table = Table({"stress": 6, "derangement": 2, "quiet": False}, {"injury": 3})
    first_day, second_day = [11, 12, 13], [12, 12, 11, 12]
    result = table("downtime", *first_day, *second_day, days=300, healer=12, therapist=12)
    assert result == {"healed": 3, "stress": 6, "derangement": 2, "failures": 0}
