from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.core.values import Term, Value
from resleeve.rules.gurps import standard
from resleeve.rules.gurps.engine import Build, Figures, load
from resleeve.rules.gurps.engine.costs import cost
from resleeve.rules.gurps.engine.damage import basic_lift, strength_dice
from resleeve.rules.gurps.rows import AttributeDef, Equipment, Skill, Trait


def figures(traits=(), skills=(), equipment=(), **more):
    rows = {"traits": (Trait, traits), "skills": (Skill, skills), "equipment": (Equipment, equipment)}
    made = {key: [model(**one) for one in given] for key, (model, given) in rows.items()}
    return Figures(Build(more.pop("attributes", standard.attributes()), **made, **more))


def skill(name, points=1, attribute="dx", difficulty="average", **more):
    return {"name": name, "points": points, "attribute": attribute, "difficulty": difficulty, **more}


def technique(name, base, points=0, **more):
    return {
        "name": name,
        "kind": "technique",
        "difficulty": "hard",
        "points": points,
        "defaults": [base],
        **more,
    }


def levels(**build):
    return {one.skill.title: one.level and one.level.total for one in figures(**build).skills}


def modifiers(*costs, **more):
    return [{"name": "Modifier", "cost": one, **more} for one in costs]


def raises(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount, **more}


@pytest.mark.parametrize(
    ("trait", "points"),
    [
        ({"base_points": 15, "modifiers": modifiers("x0.33")}, 5),
        ({"base_points": 15, "modifiers": modifiers("x1/3")}, 5),
        ({"base_points": 5, "modifiers": modifiers("+10%", "x0.5", "x2")}, 6),
        ({"base_points": -15, "modifiers": modifiers("x0.5")}, -7),
        ({"base_points": 15, "modifiers": modifiers("x0.33"), "round_down": True}, 4),
        ({"points_per_level": 5, "level": 4, "modifiers": modifiers("-20%")}, 16),
        ({"points_per_level": 5, "level": 4, "modifiers": modifiers("+10%", level=3)}, 26),
        ({"points_per_level": 5, "level": 4, "modifiers": modifiers("+10%", level_from_trait=True)}, 28),
        ({"base_points": 100, "modifiers": modifiers("-60%", "-50%")}, 20),
        (
            {
                "base_points": 10,
                "points_per_level": 5,
                "level": 2,
                "modifiers": modifiers("+50%", affects="base_only"),
            },
            25,
        ),
        ({"points_per_level": 5, "level": 3, "modifiers": modifiers("+1", affects="levels_only")}, 18),
        ({"base_points": 10, "modifiers": modifiers("+50%", disabled=True)}, 10),
        ({"base_points": -10, "self_control": 6}, -20),
        ({"base_points": -15, "self_control": 15}, -7),
        ({"base_points": 5, "frequency": 15}, 15),
        ({"level": 2, "points": 4, "self_control": 6}, 4),
        ({"base_points": 10, "disabled": True}, 0),
    ],
)
def test_a_trait_costs_what_the_rules_say_rounded_up_once(trait, points):
    value = cost(Trait(name="Trait", **trait))
    assert value.total == points == sum(term.amount for term in value.terms)


def test_multiplicative_modifiers_apply_limitations_to_the_enhanced_cost():
    trait = Trait(name="Trait", base_points=100, modifiers=modifiers("+50%", "-50%"))
    assert (cost(trait).total, cost(trait, multiplicative=True).total) == (100, 75)


def test_containers_pass_their_modifiers_on_and_alternatives_cost_a_fifth():
    children = [{"name": "Bolt", "base_points": 20}, {"name": "Beam", "base_points": 40}]
    powers = {"name": "Powers", "children": children, "modifiers": modifiers("-10%")}
    assert cost(Trait(**powers)).total == 18 + 36
    assert cost(Trait(**powers, container="alternative_abilities")).total == 4 + 36


def test_attributes_follow_their_definitions_and_size_lowers_the_cost_of_st():
    giant = {"name": "Giant", "level": 2, "features": [raises("ht", 1, per_level=True), raises("sm", 2)]}
    computed = figures([giant], bought={"st": 5, "dx": 1})
    totals = {key: computed.attribute(key).total for key in ("st", "ht", "hp", "basic_speed", "basic_move")}
    assert totals == {"st": 15, "ht": 12, "hp": 15, "basic_speed": Fraction(23, 4), "basic_move": 5}
    assert (computed.attribute_points["st"], computed.attribute_points["dx"]) == (40, 20)


def test_an_absent_attribute_takes_with_it_all_that_needs_it():
    computed = figures(
        skills=[skill("Stealth"), skill("Law", attribute="iq")], given={"dx": None, "st": None}
    )
    assert [one.level and one.level.total for one in computed.skills] == [None, 9]
    assert (computed.attribute("basic_speed"), computed.dodge(), computed.thrust) == (None, None, None)


def test_outside_bonuses_and_overrides_reach_the_skills_with_their_reasons():
    why = msg("common.modifier")
    computed = figures(
        skills=[skill("Fast-Draw (Knife)"), skill("Law", attribute="iq")],
        given={"dx": Value.of(12)},
        bonuses={"dx": [Term(1, why)], "fast-draw": [Term(2, why)]},
        overrides={"iq": 15},
    )
    assert [one.level.total for one in computed.skills] == [14, 14]
    assert Term(2, why) in computed.skills[0].level.terms


def test_formulas_in_a_circle_or_beyond_the_grammar_count_as_zero_and_are_named():
    bases = {"a": "$b + 1", "b": "$a + 1", "c": "while (true) {}"}
    computed = figures(
        attributes=[AttributeDef(id=id, name=id.upper(), base=base) for id, base in bases.items()]
    )
    assert computed.attribute("c").total == 0
    assert {str(warning.values["name"]) for warning in computed.warnings} == {"B", "C"}


@pytest.mark.parametrize(
    ("points", "level"), [(0, None), (1, 9), (2, 10), (3, 10), (4, 11), (8, 12), (12, 13)]
)
def test_points_buy_levels(points, level):
    assert levels(skills=[skill("Stealth", points)]) == {"Stealth": level}


def test_a_wildcard_costs_triple_and_an_optional_specialty_is_a_step_easier():
    skills = [skill("Gun!", 12, difficulty="wildcard"), skill("Physics", 1, optional_specialization="Optics")]
    assert levels(skills=[*skills, skill("Physics", 0)]) == {"Gun!": 9, "Physics (Optics)": 10, "Physics": 8}


def test_an_unlearned_skill_takes_its_best_default_and_an_attribute_counts_as_20_at_most():
    computed = figures(skills=[skill("Acting", 20, "iq")], bought={"dx": 15})
    unlearned = [Skill(**skill("Other", 0, defaults=one)) for one in (["DX-5"], ["IQ-5", "Acting-2"])]
    assert [computed.level(one).total for one in unlearned] == [15, 13]


def test_points_in_a_skill_build_on_its_default():
    skills = [skill("Guns (Pistol)", 16, difficulty="easy")]
    skills.append(skill("Guns (Rifle)", 4, difficulty="easy", defaults=["Guns (Pistol)-2"]))
    assert levels(skills=skills) == {"Guns (Pistol)": 15, "Guns (Rifle)": 14}


def test_nothing_defaults_from_a_skill_that_is_known_only_by_default():
    skills = [
        skill("A", 20),
        skill("B", 0, defaults=["A-1"]),
        skill("C", 0, defaults=["B-1"]),
        technique("D", "B"),
    ]
    assert levels(skills=skills) == {"A": 15, "B": 14, "C": None, "D": None}


def test_a_default_whose_tech_level_is_not_met_gives_no_level():
    skills = [skill("Computers", 0, defaults=[{"type": "iq", "modifier": -4, "when_tl": 8}])]
    assert levels(skills=skills, tech_level="7") == {"Computers": None}
    assert levels(skills=skills, tech_level="8^") == {"Computers": 6}


@pytest.mark.parametrize("order", [1, -1])
def test_a_skill_and_a_technique_that_default_to_each_other_stay_put(order):
    skills = [skill("Karate", 8, defaults=["Kicking"]), technique("Kicking", "Karate", 4)][::order]
    build = figures(skills=skills).build
    for _ in range(5):
        assert {one.skill.name: one.level.total for one in Figures(build).skills} == {
            "Karate": 12,
            "Kicking": 15,
        }


@given(st.lists(st.sampled_from([1, 2, 4, 8, 16, 24]), min_size=2, max_size=5, unique=True), st.randoms())
def test_skills_that_all_default_to_one_another_do_not_depend_on_their_order(points, random):
    skills = [skill(f"Guns ({index})", one, defaults=["Guns-2"]) for index, one in enumerate(points)]
    expected = levels(skills=skills)
    random.shuffle(skills)
    assert levels(skills=skills) == expected
    assert min(expected.values()) >= max(expected.values()) - 3


def test_the_default_that_the_player_chose_holds():
    skills = [skill("A", 20), skill("B", 12), skill("C", 1, defaults=["A-1", "B-1"], defaulted_from="B-1")]
    assert levels(skills=skills)["C"] == 12


def test_a_technique_stops_at_its_limit():
    skills = [skill("Karate", 4), technique("Kicking", "Karate-2", 9, limit=0)]
    assert levels(skills=skills)["Kicking"] == 11


def test_load_slows_and_hampers():
    pack = {"name": "Pack", "weight": 5, "children": [{"name": "Ration", "weight": 2, "quantity": 20}]}
    left = {"name": "Anvil", "weight": 200, "carried": False}
    computed = figures(skills=[skill("Stealth", encumbrance_penalty=1)], equipment=[pack, left])
    assert (computed.carried_weight, computed.encumbrance) == (45, 2)
    assert (computed.move().total, computed.dodge().total, computed.skills[0].level.total) == (3, 6, 7)


def test_a_reeling_character_moves_and_dodges_at_half():
    computed = figures(spent={"hp": 7})
    assert (computed.move().total, computed.dodge().total) == (3, 4)


def test_equipment_modifiers_apply_stage_by_stage():
    fine = {"name": "Fine", "cost": "+3 CF", "cost_stage": "base", "weight": "x3/4", "weight_stage": "base"}
    sight = {
        "name": "Sight",
        "cost": "+50",
        "cost_stage": "final",
        "weight": "+1 kg",
        "weight_stage": "final",
    }
    item = Equipment(name="Bow", price=100, weight=4, quantity=2, modifiers=[sight, fine])
    assert (load.total_price(item), load.total_weight(item)) == (900, 10)


@pytest.mark.parametrize(
    ("strength", "thrust", "swing", "lift"),
    [(1, "1d-6", "1d-5", 0.2), (10, "1d-2", "1d", 20), (19, "2d-1", "3d+1", 72), (100, "11d", "13d", 2000)],
)
def test_strength_tables(strength, thrust, swing, lift):
    found = (
        str(strength_dice(strength, False)),
        str(strength_dice(strength, True)),
        float(basic_lift(strength)),
    )
    assert found == (thrust, swing, lift)


def test_a_weapon_in_hand():
    sword = {
        "damage": "sw+1 cut",
        "parry": "0",
        "reach": "1",
        "strength": "12",
        "defaults": ["DX-5", "Sword"],
    }
    master = {"type": "weapon_bonus", "name": "Sword", "level": 1, "amount": 1, "per_die": True}
    traits = [{"name": "Master", "features": [master, raises("parry", 1)]}]
    (attack,) = figures(traits, [skill("Sword", 12)], [{"name": "Sword", "weapons": [sword]}]).attacks
    assert (attack.level.total, attack.parry.total, attack.block, attack.damage_text) == (
        11,
        9,
        None,
        "1d+2 cut",
    )


def test_a_guns_figures():
    gun = {
        "damage": "1d+1(2) pi",
        "accuracy": "3+1",
        "range": "40/1,800",
        "rate_of_fire": "3x9",
        "shots": "7+1(3i)",
    }
    (one,) = figures(equipment=[{"name": "Gun", "weapons": [gun]}]).attacks
    assert (one.accuracy, one.half_range, one.max_range, one.armor_divisor) == (4, 40, 1800, 2)
    assert (one.rate_of_fire, one.projectiles, one.shots, one.reload) == (3, 9, 8, 3)


def test_armour_counts_where_it_covers_and_while_it_is_worn():
    vest = [{"type": "dr_bonus", "locations": ["torso"], "amount": 5}]
    vest.append({"type": "dr_bonus", "against": "piercing and cutting", "amount": 7})
    worn = figures(equipment=[{"name": "Vest", "features": vest}])
    assert [worn.dr(*one).total for one in (("torso",), ("torso", "cutting"), ("skull", "cutting"))] == [
        5,
        12,
        2,
    ]
    assert figures(equipment=[{"name": "Vest", "features": vest, "equipped": False}]).dr().total == 0


def test_an_unmet_prerequisite_is_a_warning_that_says_what_is_missing():
    needs = {"prereqs": [{"type": "trait_prereq", "name": "Magery", "level": 2}]}
    spell = skill("Fireball", prereqs=needs)
    lacking = figures([{"name": "Magery", "level": 1}], [spell])
    assert [str(one) for one in lacking.warnings] == ["Fireball needs: Magery at 2 or more."]
    assert lacking.skills[0].level.total == 9
    assert figures([{"name": "Magery", "level": 2}], [spell]).warnings == []


def test_a_tangle_beyond_all_real_use_is_refused():
    with pytest.raises(InputError, match="cannot be worked out"):
        levels(skills=[skill("Guns", defaults=["Guns-1"])] * 800)


def test_an_archmage_with_every_spell_is_no_tangle():
    def spell(index):
        before = {"type": "spell_prereq", "selection": "name", "name": f"Spell {index - 1}", "level": 1}
        college = {
            "type": "spell_prereq",
            "selection": "college",
            "name": f"College {index % 25}",
            "level": 6,
        }
        needs = {"prereqs": [before, college]}
        return skill(f"Spell {index}", kind="spell", colleges=[f"College {index % 25}"], prereqs=needs)

    warnings = figures(skills=[spell(index) for index in range(900)]).warnings
    assert [str(one) for one in warnings] == ["Spell 0 needs: Spell -1."]
