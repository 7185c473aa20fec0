"""The planner against brute force: every loadout is put into the character and read off the real sheet."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from resleeve.advice.loadout import surgery_order
from resleeve.advice.loadout.plan import plan
from resleeve.advice.loadout.plan_request import Wish
from resleeve.advice.loadout.planner import Planner
from resleeve.advice.sheet_values import ValueReader
from resleeve.advice.sources import entries
from resleeve.advice.work_budget import Deadline, TooLarge
from resleeve.core.errors import InputError, Refused
from resleeve.core.validation import validate
from resleeve.library.starter import ready_characters
from resleeve.rules.games import build_character, sheet
from resleeve.rules.implants.implant import CatalogueImplant
from resleeve.rules.implants.surgery import placements
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain

RARITIES = ["common", "uncommon", "rare", "legendary", "unique"]
REGIONS = ["head", "torso", "arms", "legs", "left_arm", "right_arm"]
EFFECTS = {
    "phasesix": ["endurance", "deftness", "quickness", "shooting", "perception", "resistance"],
    "eclipse": ["dx", "ht", "per", "iq", "fp", "Stealth"],
}
WISHED = {
    "phasesix": ["endurance", "shooting", "perception", "evasion", "rest_dice"],
    "eclipse": ["dx", "fp", "dodge", "Stealth", "Climbing", "Shadowing"],
}


def entry(id, **figures):
    return validate(CatalogueImplant, {"id": id, **figures})


def person(ruleset="phasesix", implants=(), limbs="pooled", **more):
    own = {"implants": list(implants)}
    if ruleset == "eclipse":
        ego = {"per": 11, "skills": [{"name": "Stealth", "points": 4}]}
        own = {"ego": ego, "morphs": [{"id": "body", "dx": 19, **own}]}
    return build_character({"ruleset": ruleset, "name": "Ada", "options": {"limbs": limbs}, **own, **more})


def planned(character, catalogue, compare=False, **wish):
    return plan(character, catalogue, validate(Wish, {"budget": 10_000, **wish}), compare=compare)


def design(random, ruleset):
    return {
        "strain": random.randint(0, 4),
        "energy": random.choice([-7, -4, -2, 0, 0, 0, 1, 2, 3]),
        "activation": random.choice(["passive", "passive", "active"]),
        "effects": {key: random.choice([-1, 1, 1, 2, 3]) for key in random.sample(EFFECTS[ruleset], 2)},
        "adds_slots": {random.choice(REGIONS): 2} if random.random() < 0.2 else {},
        "hosts": random.random() < 0.15,
    }


def random_case(seed, ruleset):
    random = Random(seed)
    catalogue = [
        entry(
            f"e{number}",
            price=random.choice([0, 100, 100, 250.5, random.randint(1, 90_000) / 100]),
            rarity=random.choice(RARITIES[:3]),
            epochs=random.choice([[], [], [], ["victorian"], ["modern"]]),
            placements=[
                {r: random.randint(1, 3)} for r in random.sample(REGIONS, random.choice([0, 1, 1, 2]))
            ],
            **design(random, ruleset),
        )
        for number in range(6)
    ]
    installed = [
        {"id": f"old{n}", "slots": {random.choice(["head", "left_arm"]): 2}, **design(random, ruleset)}
        for n in range(random.choice([0, 1, 1, 2]))
    ]
    must, never = random.sample([one.id for one in catalogue], 2)
    wish = {
        "maximize": {key: random.choice([1, 2, 0.5, 3, -1]) for key in random.sample(WISHED[ruleset], 3)},
        "budget": random.choice([350.5, 800, 5000]),
        "max_strain": random.choice([None, 5, 8, 12, 17]),
        "rarity": random.choice(["uncommon", "unique", "unique"]),
        "epoch": random.choice([None, "victorian"]),
        "must": [must] * (random.random() < 0.25),
        "never": [never] * (random.random() < 0.25),
        "min_energy": random.choice([0, 0, -3]),
        "one_at_a_time": random.random() < 0.25,
    }
    return person(ruleset, installed, random.choice(["pooled", "separate"])), catalogue, validate(Wish, wish)


def level(character, name):
    own = sheet(character)
    return own.values[name].value.total if name in own.values else own.skill(name).level.total


def having(character, added):
    body = character.body()
    copies = [entry.copy_as(entry.id, slots) for entry, slots in added]
    return character.with_body(
        body.with_implants(i.replace(state="running") for i in (*body.implants, *copies))
    )


def balances(implants, one_at_a_time):
    states = product(*([True] if i.activation == "passive" else [False, True] for i in implants))
    for running in ([i for i, on in zip(implants, state, strict=True) if on] for state in states):
        if not one_at_a_time or sum(i.activation == "active" and i.energy > 0 for i in running) <= 1:
            yield -sum(i.energy for i in running)


def judged(character, added, wish):
    """The score, the price and the body, or None if the loadout is not allowed."""
    entries, after = [entry for entry, _ in added], having(character, added)
    ids, body, price = {e.id for e in entries}, after.body(), sum(e.price for e in entries)
    if price > wish.budget or not ids >= set(wish.must) or ids & set(wish.never) or body.overloaded:
        return None
    if any(
        RARITIES.index(e.rarity) > RARITIES.index(wish.rarity) or not e.exists_in(wish.epoch) for e in entries
    ):
        return None
    if wish.max_strain is not None and body.strain.total > wish.max_strain:
        return None
    if not all(wish.min_energy <= b <= wish.max_energy for b in balances(body.implants, wish.one_at_a_time)):
        return None
    today = having(character, [])
    return (
        sum(w * (level(after, name) - level(today, name)) for name, w in wish.maximize.items()),
        price,
        body,
    )


def brute_force(character, catalogue, wish):
    ways = [[None, *((e, slots) for slots in placements(e, character.options.limbs))] for e in catalogue]
    return [found for picks in product(*ways) if (found := judged(character, [*filter(None, picks)], wish))]


def best_of(loadouts):
    return max(((score, -price) for score, price, _ in loadouts), default=None)


@pytest.mark.parametrize("ruleset", ["phasesix", "eclipse"])
@pytest.mark.parametrize("seed", [*range(14), 125])
def test_the_plan_is_the_best_that_brute_force_finds(seed, ruleset):
    character, catalogue, wish = random_case(seed, ruleset)
    expected = best_of(brute_force(character, catalogue, wish))
    if expected is None:
        with pytest.raises(Refused, match="No loadout fits"):
            plan(character, catalogue, wish)
        return
    found = plan(character, catalogue, wish)
    assert (found.best.score, -found.best.price) == expected
    added = [(one.part.entry, one.part.slots) for one in found.operations]
    assert best_of([judged(character, added, wish)]) == expected


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 8, 13])
def test_tiers_prices_and_binding_limits_agree_with_brute_force(seed):
    _, catalogue, wish = random_case(seed, "phasesix")
    character, wish = person(), wish.replace(must=())
    found = plan(character, catalogue, wish, compare=True)
    any_strain = brute_force(character, catalogue, wish.replace(max_strain=None))
    any_price = brute_force(character, catalogue, wish.replace(budget=10**9))
    assert found.sensitivity.complete
    for tier, best in found.sensitivity.tiers.items():
        assert (best and (best.score, -best.price)) == best_of(
            x for x in any_strain if x[2].tier.total == tier
        )
    for point in found.sensitivity.prices:
        assert (point.score, -point.price) == best_of(x for x in any_price if x[1] <= point.price)
    assert found.sensitivity.prices[-1].score == best_of(any_price)[0]
    binding = dict(found.sensitivity.binding)
    assert binding.get("strain", found.best.score) == best_of(any_strain)[0]
    assert binding.get("budget", found.best.score) == best_of(any_price)[0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("ruleset", "name"), [("phasesix", "evasion"), ("phasesix", "rest_dice"), ("eclipse", "Shadowing")]
)
def test_values_that_bend_over_wide_ranges(seed, ruleset, name):
    random = Random(seed)
    keys = {
        "evasion": ["deftness", "quickness"],
        "rest_dice": ["endurance", "willpower"],
        "Shadowing": ["iq", "Stealth"],
    }
    catalogue = [
        entry(f"e{n}", price=random.randint(1, 9), strain=random.randint(1, 6), effects=effects)
        for n, effects in enumerate({key: random.randint(-5, 8) for key in keys[name]} for _ in range(6))
    ]
    character, wish = person(ruleset), validate(Wish, {"maximize": {name: 1 if seed else -1}, "budget": 20})
    best = plan(character, catalogue, wish).best
    assert (best.score, -best.price) == best_of(brute_force(character, catalogue, wish))


def test_a_plan_over_the_official_catalogue_can_be_bought_in_its_order(shared_data):
    character = person(money=20_000, creating=True)
    catalogue = entries("implants", [shared_data / "phasesix"])
    found = planned(character, catalogue, maximize="strength=2,shooting,evasion", budget=None, max_strain=15)
    for one in found.operations:
        bought = {"do": "buy_implant", "implant": one.part.entry.to_data(), "placement": one.part.placement}
        character = run_action(character, build_action("phasesix", bought)).character
        assert (character.body().strain.total, character.body().overloaded) == (one.strain, ())
    assert character.money == 20_000 - found.best.price and found.best.score > 0
    assert all(level(having(character, []), change.name) == change.after for change in found.best.changes)


def test_a_cent_decides_beside_prices_of_millions():
    catalogue = [
        entry("a", price=5_000_000.01, effects={"logic": 3}),
        entry("b", price=4_999_999.99, effects={"logic": 2}),
        entry("c", price=5_000_000, effects={"logic": 3}),
    ]
    best = planned(person(), catalogue, maximize="logic", budget=10_000_000).best
    assert ({part.entry.id for part in best.parts}, best.price) == ({"b", "c"}, Fraction("9999999.99"))


def test_a_free_implant_that_does_nothing_stays_out():
    catalogue = [entry("trinket"), entry("chip", price=5, effects={"logic": 1}), entry("bauble", strain=1)]
    assert [part.entry.id for part in planned(person(), catalogue, maximize="logic").best.parts] == ["chip"]


def test_the_order_puts_slots_hosts_and_power_first_without_a_surplus():
    catalogue = [
        entry("gun", energy=8, effects={"shooting": 1}, placements=[{"arms": 3}], price=1),
        entry("eye", energy=7, effects={"shooting": 1}, placements=[{"head": 5}], price=1),
        entry("cell", energy=-8, price=1),
        entry("dynamo", energy=-8, price=1),
        entry("crest", adds_slots={"head": 2}, price=1),
        entry("arm", hosts=True, placements=[{"left_arm": 3}], effects={"shooting": 1}, price=1),
    ]
    operations = planned(person(), catalogue, maximize="shooting").operations
    order = [one.part.entry.id for one in operations]
    assert len(order) == 6 and order.index("crest") < order.index("eye")
    assert all(not one.warnings and 0 <= one.energy.lowest <= one.energy.highest <= 9 for one in operations)


def test_a_step_that_no_order_makes_safe_is_marked():
    catalogue = [entry("reactor", energy=-20), entry("cannon", energy=15, effects={"shooting": 1})]
    first, second = planned(person(), catalogue, maximize="shooting").operations
    assert (first.part.entry.id, second.warnings) == ("reactor", [])
    assert "+20 mA" in str(first.warnings[0])


def test_more_slots_are_named_when_they_bind():
    catalogue = [entry(id, effects={"logic": 1}, placements=[{"head": 2}], strain=2) for id in "ab"]
    sensitivity = planned(person(), catalogue, compare=True, maximize="logic,endurance").sensitivity
    assert sensitivity.binding == [("slots", 2)]


def test_what_must_be_in_may_already_be_installed():
    character = person(implants=[{"id": "mine", "source": "eye"}])
    assert not planned(character, [entry("eye", price=5)], maximize="logic", must=["eye"]).operations


@pytest.mark.parametrize(
    ("installed", "wish", "reason"),
    [
        ({"strain": 7}, {"max_strain": 6}, "already brings strain 7"),
        ({"energy": 3}, {"budget": 50}, "from −3 to −3 mA.*A budget of 80 would do"),
        ({"energy": 3}, {"max_strain": 1}, "A strain limit of 2 would do"),
        ({"slots": {"head": 4}}, {}, "Already overloaded: Head"),
        ({}, {"must": ["cell"], "rarity": "common"}, "rarer than allowed"),
        ({}, {"must": ["cell"], "budget": 1}, "a price up to 1, with cell"),
    ],
)
def test_a_refusal_says_why_nothing_fits(installed, wish, reason):
    catalogue = [entry("cell", energy=-4, strain=2, price=80, rarity="rare")]
    with pytest.raises(Refused, match=reason):
        planned(person(implants=[{"id": "old", **installed}]), catalogue, maximize="logic", **wish)


def test_an_infomorph_has_nothing_to_plan():
    with pytest.raises(Refused):
        planned(build_character({"ruleset": "eclipse", "name": "Ghost"}), [], maximize="iq")


def test_names_are_taken_in_either_language_and_a_slip_gets_the_nearest():
    catalogue = [entry("sight", name="Gun sight", effects={"shooting": 2, "luck": 1})]
    assert planned(person(), catalogue, maximize="Schießen=1,5; luck=2", must=["gun sight"]).best.score == 5
    with pytest.raises(InputError, match="shooting"):
        planned(person(), catalogue, maximize="shoting=2")
    with pytest.raises(InputError, match="sight"):
        planned(person(), catalogue, maximize="logic", never=["sigt"])


def test_too_much_is_refused():
    with pytest.raises(TooLarge, match="5,000"):
        planned(person(), [entry("chip")] * 5001, maximize="logic")
    with pytest.raises(TooLarge, match="in time"):
        plan(
            person(),
            [entry("chip", effects={"logic": 1})],
            validate(Wish, {"maximize": "logic"}),
            seconds_allowed=0,
        )


def test_a_plan_stops_at_the_most_implants_that_a_body_holds():
    nearly_full = person(implants=[{"id": f"stud-{n}"} for n in range(498)])
    catalogue = [entry(f"chip-{n}", effects={"logic": n}) for n in range(1, 5)]
    found = planned(nearly_full, catalogue, compare=True, maximize="logic")
    assert {part.entry.id for part in found.best.parts} == {"chip-3", "chip-4"}
    assert [(one.limit, one.score) for one in found.sensitivity.binding] == [("count", 10)]
    with pytest.raises(Refused, match="at most 500 implants"):
        planned(nearly_full, catalogue, maximize="logic", must=["chip-1", "chip-2", "chip-3"])


def test_no_sheet_is_probed_once_the_time_is_up(monkeypatch):
    wish = validate(Wish, {"maximize": "evasion"})
    planner = Planner(person(), [entry("chip", effects={"quickness": 3})], wish, seconds=0)
    monkeypatch.setattr(ValueReader, "read", lambda *_: pytest.fail("a sheet was read after the deadline"))
    with pytest.raises(TooLarge, match="in time"):
        planner.best(planner.problem)


def test_no_order_is_searched_once_the_time_is_up(monkeypatch):
    catalogue = [entry("lamp", energy=2, effects={"logic": 1}), entry("cell", energy=-2)]
    planner = Planner(person(), catalogue, validate(Wish, {"maximize": "logic"}))
    best, planner.deadline = planner.best(planner.problem), Deadline(0)
    monkeypatch.setattr(
        surgery_order, "risk", lambda *_: pytest.fail("an order was tried after the deadline")
    )
    assert [one.part.entry.id for one in planner.operations(best)] == ["cell", "lamp"]


def test_a_plan_tells_what_gets_worse_and_how_long_each_implant_works():
    burst = {"activation": "active", "lasts": "rounds", "rounds": "3", "charges": 2}
    catalogue = [
        entry("arm", strain=6, effects={"strength": 2, "attractiveness": -1, "minimum_roll": -1}),
        entry("burst", effects={"strength": 1}, **burst),
    ]
    report = plain(planned(person(), catalogue, maximize="strength").report())
    assert report["losses"]["attractiveness"] == {"label": "Attractiveness", "before": 1, "after": 0}
    assert "heal_penalty" in report["losses"] and not report["losses"].keys() & {"strength", "minimum_roll"}
    assert {one["id"]: one["lasts"] for one in report["implants"]} == {
        "arm": "always works",
        "burst": "works only for 3 rounds when switched on, 2 charges",
    }


def test_a_body_outside_the_energy_range_is_told_the_range_that_would_do():
    barnaby, catalogue = ready_characters("phasesix")["barnaby"], entries("implants", ())
    with pytest.raises(Refused, match="--min-energy -3 --max-energy 10"):
        planned(barnaby, catalogue, maximize="orientation", budget=None)
    found = planned(barnaby, catalogue, maximize="orientation", budget=None, min_energy=-3, max_energy=10)
    assert found.best.score > 0
