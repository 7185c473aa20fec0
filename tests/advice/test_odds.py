"""The odds against icepool, against seeded runs, and against playing every path with no shortcut."""

from collections import Counter, defaultdict
from itertools import product
from math import sqrt
from random import Random

import icepool
import pytest

from resleeve.advice.odds.script import StepRefused, evaluate, evaluator_for, odds
from resleeve.advice.odds.state_distribution import StateDistribution
from resleeve.advice.odds.transitions import Move, Transition
from resleeve.advice.work_budget import TooLarge, WorkBudget
from resleeve.core.errors import InputError, Refused
from resleeve.dice import Rolled
from resleeve.rules.games import sheet
from resleeve.rules.play import run_action
from tests.advice.playing import (
    FLICK,
    SPEND,
    ada,
    assert_same,
    assert_same_figures,
    every_path,
    install,
    kestrel,
    script,
)


def reckon(character, steps, **how):
    return odds(character, script(character, steps), **how)


def chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def pool(count, minimum):
    die = icepool.d6.explode(depth=18).map(lambda n: 0 if n < minimum else 1 + max(0, (n - 5) // 6))
    return count @ die


@pytest.mark.parametrize(("dice", "difficulty"), list(product([0, 1, 5, 12], [-4, 0, 1, 2, 7, 13])))
def test_a_check_agrees_with_icepool(dice, difficulty):
    (step,) = reckon(ada(implants=[]), [{"do": "cast", "pool": dice, "difficulty": difficulty}]).steps
    expected = 1 - pool(dice, max(2, 5 + difficulty)).probability(0)
    assert step.success == pytest.approx(float(expected), abs=1e-12)


def test_rests_and_healing_agree_with_icepool():
    found = reckon(ada(wounds=9), [{"do": "rest"}, {"do": "heal", "healer": 4}, {"do": "rest"}])
    rest, doctor = pool(6, 5), pool(4, 7).map(lambda successes: (successes + 1) // 2)
    assert_same(found.final["wounds"], chances((9 - rest - doctor - rest).clip(0, None)))
    assert found.steps[0].success == pytest.approx(1 - (2 / 3) ** 6)
    assert found.steps[2].success is None  # some paths have no wound left to roll for


def test_a_deficit_agrees_with_icepool():
    found = reckon(ada(), [FLICK[0], {"do": "activate", "implant": "cannon"}])
    assert_same(found.final["pending_failures"], chances((4 @ (icepool.d6 == 1)).clip(None, 3)))
    assert found.steps[0].success == pytest.approx(float(1 - pool(3, 16).probability(0)))
    assert found.steps[1].success is None


def test_a_dozen_fright_checks_agree_with_icepool():
    def fright(stress, derangement, owed, roll):
        target = min(13, 7 - 1 - (stress + derangement + 1) // 2)
        if roll <= 4 or roll <= target:
            return stress, derangement, owed
        stress += 3 if roll >= 17 or roll >= target + 10 else 1
        derangement += max(0, stress - 7)
        return min(stress, 7), min(derangement, 7), owed + max(0, derangement - 7)

    state = icepool.Die([(0, 0, 0)])
    for _ in range(12):
        state = icepool.map(lambda mind, roll: fright(*mind, roll), state, 3 @ icepool.d6)
    found = reckon(kestrel(will=7), [{"do": "fright", "modifier": -1}] * 12)
    for index, name in enumerate(("stress", "derangement", "owed_points")):
        assert_same(found.final[name], chances(state.marginals[index]))


def assert_like_every_path(character, steps):
    actions = script(character, steps)
    try:
        states, successes = every_path(character, actions)
    except Refused:
        with pytest.raises(StepRefused):
            odds(character, actions)
        return
    found = odds(character, actions)
    assert [step.success for step in found.steps] == pytest.approx(successes, abs=1e-10)
    assert_same_figures(found.final, states)


@pytest.mark.parametrize("seed", range(8))
def test_random_phase_six_scripts(seed):
    random = Random(seed)
    options = {
        "first_aid": random.choice(["heals", "heals", "boosts"]),
        "surgery_wounds": random.randint(0, 2),
        "surplus_read": random.choice(["after", "before"]),
        "rest_penalty": random.choice(["once", "twice"]),
    }
    choices = [
        FLICK,
        [{"do": "rest"}],
        [{"do": "check", "attribute": "endurance", "difficulty": 1}],
        [{"do": "heal", "healer": 2}],
        [{"do": "heal", "healer": 3, "amount": 2, "healer_strain": 3}],
        [install("lung", 2, effects={"endurance": 1})],
        [{"do": "remove", "implant": "cannon", "surgeon": 2}],
    ]
    steps = [step for choice in random.sample(choices, 4) for step in choice]
    state = {
        "wounds": random.choice([0, 3, 9]),
        "shocked": random.randint(0, 1),
        "poisoned": int(seed % 4 == 3),
    }
    assert_like_every_path(ada(options=options, figures={"bonus_dice": seed % 2}, **state), steps)


def test_luck_is_spent_before_or_after_the_roll():
    lucky = ada(figures={"bonus_dice": 1, "rerolls": 1, "destiny_dice": 1}, notes=SPEND)
    check = {"do": "check", "attribute": "logic"}
    before = reckon(lucky, [check | {"bonus_dice": 1, "destiny_dice": 1}])
    assert before.steps[0].success == pytest.approx(1 - (2 / 3) ** 2 / 2)
    after = reckon(lucky, [check, {"do": "add_dice"}])
    assert [step.success for step in after.steps] == pytest.approx([1 / 3, 5 / 9])
    assert reckon(lucky, [check, {"do": "reroll", "destiny": True}]).steps[1].success == pytest.approx(1 / 2)
    assert_like_every_path(lucky.replace(attributes={"resistance": 0}), [FLICK[0], {"do": "add_dice"}])


def test_a_fight_is_played_whole():
    hit = {"do": "set_condition", "condition": "bleeding", "level": 1}
    assert_like_every_path(ada(), [hit, {"do": "start_fight"}, {"do": "next_turn"}, FLICK[0]])


@pytest.mark.parametrize("seed", range(8))
def test_random_eclipse_scripts(seed):
    random = Random(seed)
    options = {
        "cosmic_horror": random.random() < 0.5,
        "strict_fearlessness": random.random() < 0.5,
        "stress_recovery": random.choice(["automatic", "will_roll"]),
        **{f"{what}_stress": random.randint(0, 2) for what in ("backup", "resleeve", "restore")},
    }
    choices = [
        [{"do": "shake", "stress": 3, "derangement": 1}],
        [{"do": "relax", "minutes": random.choice([5, 10, 25])}],
        [{"do": "end_day", "therapist": random.choice([None, 11, 13])}],
        [
            {
                "do": "roll",
                "attribute": "will",
                "kind": random.choice(["self_control", "sanity"]),
                "modifier": 5,
            }
        ],
        [{"do": "resleeve", "morph": "calm"}],
        [{"do": "rest"}],
        [{"do": "activate", "implant": "lamp"}],
    ]
    steps = [step for choice in random.sample(choices, 3) for step in choice]
    steps.insert(random.randint(0, 1), {"do": "fright", "sanity_blasting": random.random() < 0.5})
    if seed % 2:
        steps.insert(2, {"do": "backup", "label": "a"})
        steps.insert(4, {"do": "restore", "label": "a"})
    fearless = [{"name": "Fearlessness", "level": 2, "points": 4}]
    ego = {"stress": random.randint(0, 5), "derangement": random.choice([0, 1, 5]), "traits": fearless}
    assert_like_every_path(kestrel(options, injury=1, will=5, **ego), steps)


def test_backups_that_share_a_label_are_kept_apart():
    shake, day = {"do": "shake", "derangement": 4}, {"do": "end_day", "therapist": 12}
    backup = {"do": "backup", "label": "a"}
    for label in ("a", "a-2"):
        steps = [shake, day, backup, shake, backup, shake, {"do": "restore", "label": label}]
        assert_like_every_path(kestrel(will=5), steps)


def test_bodies_that_differ_only_in_which_implants_went_in_are_merged():
    steps = [install(f"chip{n}", 2, strain=1 + n % 2, slots={"head": 1}) for n in range(5)]
    steps += [{"do": "cast", "pool": 3}, {"do": "activate", "implant": "cannon"}]
    assert_like_every_path(ada(options={"surgery_wounds": 1}), steps)
    many = reckon(ada(options={"surgery_wounds": 1}), [install(f"chip{n}", 1, strain=0) for n in range(30)])
    assert_same(many.final["wounds"], chances(30 @ (icepool.d6 < 5)))


@pytest.mark.parametrize(
    ("character", "step"),
    [
        (ada(wounds=3), {"do": "downtime", "days": 2}),
        (ada(wounds=2), {"do": "downtime", "days": 1, "healer": 1}),
        (kestrel(stress=4, derangement=1, quiet=False), {"do": "downtime", "days": 3}),
        (kestrel(injury=1, derangement=2, quiet=False), {"do": "downtime", "days": 1, "therapist": 12}),
    ],
)
def test_downtime_taken_day_by_day_is_the_real_one(character, step):
    (found, (states, _)) = reckon(character, [step]), every_path(character, script(character, [step]))
    assert_same_figures(found.final, states)


@pytest.mark.parametrize(
    ("character", "steps"),
    [
        (ada(wounds=2), [*FLICK * 3, {"do": "heal", "healer": 3}, {"do": "activate", "implant": "cannon"}]),
        (
            ada(wounds=9, implants=[{"id": "lead", "strain": 12}]),
            [{"do": "downtime", "days": 3, "healer": 3}],
        ),
        (
            kestrel({"stress_recovery": "will_roll"}, will=6),
            [
                *[{"do": "fright", "modifier": -2}] * 7,
                {"do": "relax", "minutes": 40},
                *[{"do": "end_day"}] * 2,
            ],
        ),
    ],
)
def test_seeded_runs_of_the_real_actions_fall_as_the_odds_say(character, steps):
    runs, actions, dice, ends = 250, script(character, steps), Rolled(7), []
    for _ in range(runs):
        state = character
        for action in actions:
            state = run_action(state, action, dice=dice).character
        ends.append(getattr(state, "ego", state))
    for name, distribution in odds(character, actions).final.items():
        seen = Counter(getattr(end, name) for end in ends)
        assert seen.keys() <= distribution.keys()
        for value, chance in distribution.items():
            assert abs(seen[value] - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance)) + 2, (
                name,
                value,
            )


def test_a_refusal_on_the_least_likely_path_refuses_the_script():
    steps = [install("eye", 150), {"do": "remove", "implant": "eye", "surgeon": 3}]
    with pytest.raises(StepRefused, match="Step 2") as refusal:
        reckon(ada(), steps)
    assert len(refusal.value.earlier) == 1


def test_an_unfazeable_ego_is_refused_an_ordinary_check_as_in_play():
    with pytest.raises(StepRefused):
        reckon(kestrel(traits=[{"name": "Unfazeable", "points": 15}]), [{"do": "fright"}])


def test_a_script_with_dice_is_an_error():
    with pytest.raises(InputError, match=r"\[1\]\.dice"):
        reckon(ada(), [{"do": "rest"}, {"do": "cast", "pool": 1, "dice": [5]}])


def test_another_character_can_be_the_surgeon():
    doctor = ada(knowledge={"medicine": 4})
    (step,) = reckon(ada(), [install("eye", "doctor")], others={"doctor": doctor}).steps
    assert step.success == pytest.approx(1 - (5 / 6) ** sheet(doctor)["medicine"])


def test_a_long_script_keeps_all_its_chances():
    day = [{"do": "fright", "modifier": -3}, {"do": "fright", "sanity_blasting": True}, {"do": "end_day"}]
    for distribution in reckon(kestrel(), day * 100).final.values():
        assert sum(distribution.values()) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize(
    ("character", "steps"),
    [
        (ada(), [install(f"chip{n}", 2, strain=n, energy=n * n) for n in range(40)]),
        (ada(), [{"do": "roll_dice", "expression": "500d1000"}]),
        (ada(), [{"do": "roll_dice", "expression": "+".join(["9d6"] * 9)}]),
        (
            kestrel(stress=90_000, options={"stress_recovery": "will_roll"}),
            [{"do": "relax", "minutes": 90_000}],
        ),
    ],
)
def test_too_much_is_refused(character, steps):
    with pytest.raises(TooLarge, match="too many ways"):
        reckon(character, steps)


def chips(count, surgeon):
    """Each choice of them makes another body."""
    return [install(f"chip{n}", surgeon, energy=2**n) for n in range(count)]


@pytest.mark.parametrize(
    ("character", "steps"),
    [
        (ada(), [*chips(12, 3), *({"do": "cast", "pool": n} for n in range(13))]),
        (kestrel(), [*chips(12, 12), *({"do": "fright", "modifier": n} for n in range(13))]),
        (ada(attributes={"strength": 13}), [*chips(12, 3), {"do": "attack"}]),
        (ada(), [*chips(12, 3), {"do": "heal", "healer": 201}]),
        (kestrel(), [*chips(12, 12), {"do": "take_damage", "damage": "201d6"}]),
    ],
)
def test_what_is_certain_to_be_too_much_is_refused_before_the_first_step(character, steps):
    with pytest.raises(TooLarge):
        evaluator_for(character, script(character, steps))


class Counted(WorkBudget):
    played = 0

    def play(self, count=1):
        self.played += count


@pytest.mark.parametrize("seed", range(16))
def test_no_more_plays_are_foreseen_than_a_script_takes(seed):
    random = Random(seed)
    character = (ada(), kestrel())[seed % 2]
    own = [
        {"do": "shake", "stress": 1},
        {"do": "roll", "attribute": "ht"},
        {"do": "resleeve", "morph": "calm"},
    ]
    own = own if seed % 2 else [{"do": "cast", "pool": 0}, {"do": "heal", "healer": 2}]
    emptied = {"do": "set", "path": "morphs.0.implants" if seed % 2 else "implants", "value": []}
    steps = [
        install(f"chip{n}", 12 if seed % 2 else random.choice([0, 3, 3]), energy=n % 2) for n in range(5)
    ]
    steps += random.choices([*own, emptied, {"do": "rest"}, {"do": "roll_dice"}], k=4)
    random.shuffle(steps)
    actions, budget = script(character, steps), Counted()
    evaluate(evaluator_for(character, actions, budget=budget))
    assert evaluator_for(character, actions, budget=WorkBudget(budget.played)).script == actions


def test_operations_that_cannot_succeed_leave_one_body():
    found = reckon(ada(options={"surgery_wounds": 1}), chips(16, 0))
    assert found.final["wounds"] == {16: 1}


def test_a_large_pool_of_which_one_success_is_enough_is_not_refused():
    steps = [{"do": "cast", "pool": 900}, install("eye", 900), {"do": "roll_dice", "expression": "900d6!"}]
    assert [step.success for step in reckon(ada(), steps).steps] == [1, 1, None]


def test_a_minimum_roll_that_no_die_may_show_just_fails():
    assert reckon(ada(), [install("eye", 3) | {"difficulty": 5000}]).steps[0].success == 0


@pytest.mark.parametrize(("character", "part"), [(ada(), "me"), (kestrel(), "base")])
def test_states_share_their_implants_after_a_set(character, part):
    steps = [*FLICK, *FLICK, {"do": "set", "path": "notes", "value": "scarred"}]
    evaluator = evaluator_for(character, script(character, steps))
    evaluate(evaluator)
    cells = [state.body().get("cell") for (state,) in evaluator.states.chances(part)]
    assert len(cells) > 1
    assert all(cell is cells[0] for cell in cells)


def test_money_and_free_rolls_are_played_once_for_all_states_of_mind():
    steps = [{"do": "fright"}, {"do": "give_money", "amount": 5}, {"do": "roll_dice"}]
    assert_like_every_path(kestrel(), steps)
    character, budget = kestrel(), Counted()
    evaluate(evaluator_for(character, script(character, [{"do": "fright"}] * 20 + steps), budget=budget))
    assert budget.played == 3


def test_a_step_is_given_up_as_soon_as_it_has_too_many_states(monkeypatch):
    asked = []

    def fanned(n):
        asked.append(n)
        return [Move((10 * n + digit,), 0, 0.1) for digit in range(10)]

    monkeypatch.setattr("resleeve.advice.work_budget.MOST_STATES", 100)
    states, step = StateDistribution({"n": 1}, 0, {}, WorkBudget()), Transition(("n",), ("n",), fanned)
    states.advance(step)
    states.advance(step)
    asked.clear()
    with pytest.raises(TooLarge):
        states.advance(step)
    assert len(asked) == 11


def test_exploding_dice_in_a_formula_count_with_their_totals():
    salve = {"id": "salve", "activation": "active", "heals": "2d6!"}
    found = reckon(ada(wounds=9, implants=[salve]), [{"do": "activate", "implant": "salve"}])
    assert_same(found.final["wounds"], chances((9 - 2 @ icepool.d6.explode(depth=3)).clip(0, None)))


def test_a_doctors_day_is_the_real_one():
    character, step = kestrel(injury=2), {"do": "downtime", "days": 1, "healer": 12}
    expected = defaultdict(float)
    for state, chance in every_path(character, script(character, [step]))[0].items():
        expected[state.shell.injury] += chance
    evaluator = evaluator_for(character, script(character, [step]))
    evaluate(evaluator)
    assert_same(evaluator.states.distribution("base", lambda base: base.shell.injury), expected)
