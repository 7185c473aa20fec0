from contextlib import suppress

import pytest

from resleeve.core.errors import Refused
from resleeve.core.validation import validate
from resleeve.games.eclipse.advice.morph_finder import Search, rank_morphs
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.games import build_character, sheet
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain

SHOP = [
    validate(Morph, data)
    for data in (
        {"id": "own", "price": 1},
        {"id": "nimble", "dx": 13, "price": 500},
        {"id": "bargain", "dx": 13, "price": 400},
        {"id": "charmer", "bonuses": {"cha": 2}, "price": 100},
        {"id": "ghost", "kind": "infomorph"},
        {"id": "dear", "dx": 18, "price": 501},
        {"id": "priceless", "dx": 18, "price": None},
    )
]
SKILLS = [{"name": "Stealth", "points": 2}, {"name": "Leadership", "points": 2}]


def kestrel(**fields):
    morphs = [{"id": "own"}, {"id": "leased", "dx": 16, "rent": 5}]
    base = {
        "ruleset": "eclipse",
        "name": "Kestrel",
        "credits": 500,
        "ego": {"skills": SKILLS},
        "morphs": morphs,
    }
    return build_character(base | fields)


def ranked(character, **search):
    return rank_morphs(character, SHOP, validate(Search, search))


def test_what_is_within_reach_is_ranked_by_its_gain_and_then_its_price():
    found = ranked(kestrel())
    order = [(one.morph.id, one.score) for one in found.candidates]
    assert order == [("bargain", 3), ("nimble", 3), ("charmer", 2), ("own", 0), ("ghost", -10)]
    assert found.too_dear == 1
    assert found.candidates[-1].changes(found.today) == [(None, ["Stealth"])]


def test_the_levels_are_those_after_really_buying_and_resleeving():
    for one in (one for one in ranked(kestrel()).candidates if not one.owned):
        character = kestrel()
        for step in (
            {"do": "buy_morph", "morph": one.morph.to_data()},
            {"do": "resleeve", "morph": one.morph.id},
        ):
            character = run_action(character, build_action("eclipse", step)).character
        assert one.levels == sheet(character).figures()["skills"]


def test_weights_budget_and_kinds():
    assert ranked(kestrel(), maximize="Leadership=2,Stealth").candidates[0].morph.id == "charmer"
    assert ranked(kestrel(), maximize="Climbing", budget=501).candidates[0].levels == {"Climbing": 13}
    assert [one.morph.id for one in ranked(kestrel(), kinds=["infomorph"]).candidates] == ["ghost"]


def test_where_morphs_cost_points_the_points_decide():
    poor = kestrel(options={"morph_cost": "points"}, credits=10**6)
    assert "nimble" not in [one.morph.id for one in ranked(poor).candidates]
    assert ranked(poor.with_ego(unspent_points=500)).candidates[0].levels["Stealth"] == 18


def test_an_ego_without_skills_has_to_name_some():
    with pytest.raises(Refused, match="no skills"):
        ranked(kestrel(ego={}))


@pytest.mark.parametrize("fee", [0, 100, 101, 500, 501])
@pytest.mark.parametrize("currency", ["credits", "points"])
def test_exactly_those_are_listed_that_can_be_bought_and_moved_into(fee, currency):
    me = kestrel(
        options={"resleeve_fee": fee, "morph_cost": currency}, morphs=[{"id": "own"}, {"id": "spare"}]
    )
    me = me.with_ego(unspent_points=1000)
    spent = {"own": 0}
    for morph in (me.morphs[1], *SHOP[1:]):
        steps = [{"do": "buy_morph", "morph": morph.to_data()}] * (morph in SHOP)
        after = me
        with suppress(Refused):
            for step in (*steps, {"do": "resleeve", "morph": morph.id}):
                after = run_action(after, build_action("eclipse", step)).character
            spent[morph.id] = me.credits - after.credits
    found = ranked(me).candidates
    assert {one.morph.id: one.cost if currency == "credits" else one.fee for one in found} == spent


def test_the_toll_and_the_morphs_without_a_price_are_pointed_out():
    found = ranked(kestrel(options={"resleeve_fee": 100, "resleeve_stress": 1}))
    assert found.unpriced == 1
    assert all(
        words in str(plain(found.remarks)) for words in ("fee of 100", "1 Stress", "1 morph has no price")
    )


def test_the_fee_keeps_nobody_in_creation_or_in_a_stack_from_a_morph():
    for state in ({"creating": True}, {"life": "in_stack", "sleeved": None}):
        best = ranked(kestrel(options={"resleeve_fee": 9000}, **state), maximize="Stealth").candidates[:2]
        assert {one.morph.id for one in best} == {"bargain", "nimble"}
