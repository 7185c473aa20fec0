import pytest

from resleeve.advice.action_odds import stakes, surgeons
from resleeve.advice.odds.script import odds
from resleeve.rules.games import build_character
from resleeve.rules.play import build_action, run_action


def ada(name="Ada", **fields):
    return build_character({"ruleset": "phasesix", "name": name, "attributes": {"resistance": 3}, **fields})


def kestrel(**fields):
    return build_character({"ruleset": "eclipse", "name": "Kestrel", **fields})


def told(character, do, others=(), **arguments):
    action = build_action(character.ruleset, {"do": do, **arguments})
    return {str(text): chance for text, chance in stakes(character, action, dict(others))}


def powered(balance, others=0):
    lamp = {"id": "lamp", "energy": -balance, "activation": "active"}
    return [lamp, *({"id": f"chip{n}"} for n in range(others))]


def test_a_discharge_has_the_rulebooks_chances_in_both_games():
    wound = next(iter(told(ada(implants=powered(10)), "activate", implant="lamp").values()))
    (injury,) = told(
        kestrel(morphs=[{"id": "a", "implants": powered(10)}]), "activate", implant="lamp"
    ).values()
    assert (round(1 - wound, 3), round(1 - injury, 3)) == (0.055, 0.046)


def test_failures_are_those_of_the_odds():
    character = ada(implants=powered(-3, others=1))
    found = told(character, "activate", implant="lamp")
    script = [build_action("phasesix", {"do": "activate", "implant": "lamp"})]
    assert list(found) == ["No implant fails", "1 implant fails", "2 implants fail"]
    assert list(found.values()) == pytest.approx(
        list(odds(character, script).final["pending_failures"].values())
    )


def test_many_counts_are_gathered_and_still_add_up():
    found = told(ada(implants=powered(-60, others=30)), "activate", implant="lamp")
    assert len(found) == 5 and sum(found.values()) == pytest.approx(1)
    assert "or fewer" in next(iter(found)) and "or more" in list(found)[-1]


def test_what_luck_would_add():
    found = told(ada(figures={"bonus_dice": 2}), "check", attribute="logic")
    assert list(found.values()) == pytest.approx([5 / 9, 2 / 3, 5 / 9])
    assert next(iter(found)) == "With a bonus die (+22\u202f%; 2 left)"


def test_a_die_added_to_a_failed_roll():
    check = build_action("phasesix", {"do": "check", "attribute": "resistance", "dice": [1, 2, 3]})
    failed = run_action(ada(figures={"destiny_dice": 1, "rerolls": 1}), check).character
    assert list(told(failed, "add_dice", destiny=True).values()) == pytest.approx([1 / 2])
    assert list(told(failed, "reroll").values()) == pytest.approx([19 / 27])


def test_a_healer_who_is_only_a_number_has_no_luck_to_spend():
    assert told(ada(wounds=1), "heal", healer=1) == pytest.approx(
        {"No wound heals": 2 / 3, "1 wound heals": 1 / 3}
    )


def test_a_fright_check_at_the_limit_shows_the_overflow():
    found = told(kestrel(ego={"stress": 10, "derangement": 9}), "fright", modifier=10)
    assert found == pytest.approx(
        {
            "Stress and Derangement stay as they are": 108 / 216,
            "1 more Derangement": 104 / 216,
            "1 more Derangement, 2 permanent disadvantage points": 4 / 216,
        }
    )


def test_the_end_of_a_day():
    found = told(kestrel(ego={"derangement": 2}), "end_day", therapist=12)
    assert found["2 Derangement less"] == pytest.approx(135 / 216 * 160 / 216)


def test_a_refused_or_a_huge_action_has_no_stakes():
    assert told(ada(), "activate", implant="missing") == {}
    assert told(ada(wounds=500), "heal", healer=900) == {}


def test_the_partys_surgeons_come_best_first():
    party = {
        "n": ada("Nurse"),
        "d": ada("Doctor", knowledge={"medicine": 3}),
        "u": ada("Out cold", unconscious=1),
    }
    action = build_action("phasesix", {"do": "install", "implant": {"id": "eye", "strain": 1}, "surgeon": 0})
    found = surgeons(ada(), action, party)
    assert [one.reference for one in found] == ["d", "n"]
    assert [one.chance for one in found] == pytest.approx([1 - (5 / 6) ** 4, 1 / 6])
