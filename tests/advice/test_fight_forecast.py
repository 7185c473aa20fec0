"""Forecasts of fights, against cases whose odds can be worked out by hand."""

import os
import subprocess
import sys

import pytest

from resleeve.advice import fight_forecast, margins
from resleeve.advice.fight_forecast import Sample, Tally, continued, forecast
from resleeve.advice.trial_fight import MOST_COMBATANTS, MOST_ROUNDS, QUIET_ROUNDS, Sides
from resleeve.core.errors import InputError, Refused
from resleeve.library.foes import foe_characters
from resleeve.library.starter import ready_characters, starter_entries
from tests.rules.eclipse.table import GHOST
from tests.rules.eclipse.table import character as ego
from tests.rules.phasesix.table import character as hero


def gunner(name="Gunner", skill=10, damage="100d pi", morph=None, **fields):
    """By default any hit kills outright. Their Dodge is 8, and their Basic Speed 5."""
    gun = {"name": "Gun", "weapons": [{"damage": damage, "defaults": ["DX"], "range": "100"}]}
    return ego({}, morph, name=name, equipment=[gun], overrides={"level.gun": skill}, **fields)


def sniper(name="Sniper", **data):
    """With one die a turn, which hits on 5 or 6. The first wound puts them down."""
    gun = {"name": "Gun", "skill": "shooting", "range": 10, "damage": 0}
    figures = {"actions": 1, "max_health": 1}
    return hero(**{"name": name, "weapons": [gun], "figures": figures, **data})


def played(party, foes, fights=400, seed=1):
    return forecast(Sides.of(party, foes), Sample(fights=fights, seed=seed))


def near(estimate, exact):
    """Within three standard errors."""
    return abs(estimate.value - exact) <= 1.5 * estimate.margin


def test_a_gurps_duel_that_the_first_hit_ends():
    critical, hits, dodges = 4 / 216, 108 / 216, 56 / 216
    kills = critical + (hits - critical) * (1 - dodges)
    quick = gunner().replace(overrides={"level.gun": 10, "basic_speed": 5.5})
    found = played([quick], [gunner("Foe")], 800)
    assert near(found.chance("party_wins"), 1 / (2 - kills))
    assert found.anyone_dead == found.anyone_down == found.fights - found.party_wins
    assert near(found.mean("rounds"), 1 / (1 - (1 - kills) ** 2))


def test_a_phase_six_duel_of_those_who_are_in_a_fight_keeps_their_order():
    first, second = sniper(fight={"initiative": 9}), sniper("Foe", fight={"initiative": 2})
    found = played([first], [second], 800)
    assert near(found.chance("party_wins"), 3 / 5)
    assert near(found.mean("rounds"), 9 / 5)
    assert found.injury == {0: found.party_wins, 1: found.anyone_down}


def test_two_against_one_win_more_often_than_nobody_falls():
    """The foe acts last, and falls in a round with 5/9. Each of its hits, at 1/3, takes one of them."""
    pair = [sniper(name, fight={"initiative": 9}) for name in "AB"]
    found = played(pair, [sniper("Foe", fight={"initiative": 2})], 800)
    unhurt = (5 / 9) / (5 / 9 + 4 / 27)
    assert near(found.chance("anyone_down"), 1 - unhurt)
    assert near(found.chance("party_wins"), unhurt + (1 - unhurt) * 3 / 5)
    assert found.anyone_dead == found.fights - found.party_wins, "the dying count where nobody can help"


@pytest.mark.parametrize("make", [gunner, sniper])
@pytest.mark.parametrize("count", [1, 3])
def test_a_mirror_match_is_even(make, count):
    party, foes = ([make(f"{side} {n}") for n in range(count)] for side in ("Hero", "Foe"))
    assert near(played(party, foes, 400 if count == 1 else 150).chance("party_wins"), 0.5)


def test_wounds_count_from_where_they_stand():
    tough = {"figures": {"actions": 1, "max_health": 9}}
    found = played([sniper(**tough, wounds=8)], [sniper("Foe", **tough)], 40)
    assert found.party_wins < 4 and max(found.injury) == 1


def test_an_attack_that_waits_is_answered_and_whoever_is_down_stays_so():
    doomed = gunner(blows=[{"attacker": "Foe", "weapon": "Bomb", "dice": 100, "critical": True}])
    assert played([doomed], [gunner("Foe", fight={})], 5).anyone_dead == 5
    assert played([doomed], [doomed], 5).party_wins == 0
    found = played([sniper(dying=1)], [sniper("Foe")], 5)
    assert (found.party_wins, found.anyone_down, found.stalemate) == (0, 5, 0)
    assert played([sniper()], [sniper("Foe", dying=1)], 5).party_wins == 5


def test_a_stalemate_is_no_win():
    walls = [gunner(name, damage="1d pi", morph={"dr": 50}) for name in "AB"]
    found = played(walls[:1], walls[1:], 3)
    assert (found.party_wins, found.stalemate, found.rounds) == (0, 3, {QUIET_ROUNDS: 3})
    giants = [sniper(name, figures={"max_health": 5000}, skills={"shooting": 5}) for name in "AB"]
    found = played(giants[:1], giants[1:], 2)
    assert (found.party_wins, found.stalemate, found.rounds) == (0, 2, {MOST_ROUNDS: 2})


def brawl(make):
    return Sides.of([make("A"), make("B")], [make("Foe 1"), make("Foe 2"), make("Boss")])


@pytest.mark.parametrize("make", [gunner, sniper])
def test_the_same_seed_gives_the_same_result_however_it_is_cut_up(make):
    sides, sample, tally = brawl(make), Sample(fights=20, seed=7), Tally()
    for count in range(1, 21):
        tally = Tally.model_validate(continued(tally, sides, sample, 0).to_data())
        assert tally.fights == count
    assert tally == forecast(sides, sample) != forecast(sides, sample.replace(seed=8))


def brawls():
    return [forecast(brawl(make), Sample(fights=20)) for make in (gunner, sniper)]


def test_and_in_any_process():
    code = "from tests.advice.test_fight_forecast import brawls; print(brawls())"
    environment = os.environ | {"PYTHONHASHSEED": "5"}
    found = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, check=True, text=True
    )
    assert found.stdout.strip() == str(brawls())


def test_margins_are_honest_at_never_and_always():
    never, always = margins.share(0, 400), margins.share(400, 400)
    assert (never.low, always.high) == (0, 1)
    assert never.margin == pytest.approx(always.margin) == pytest.approx(3.8415 / 403.8415, abs=1e-6)
    assert margins.share(56, 70).less(margins.share(48, 80)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert margins.mean({2: 2, 4: 2}).margin == pytest.approx(1.96 * (4 / 3 / 4) ** 0.5, abs=1e-3)
    assert played([sniper()], [sniper("Foe")], 1).report()["margins"]["rounds"] is None


def test_the_dead_and_the_bodiless_stay_out():
    assert played([sniper(), sniper(dying=6)], [sniper("Foe", dying=1)], 3).anyone_dead == 0
    with pytest.raises(Refused, match="living body to fight in: Ghost"):
        Sides.of([gunner()], [ego(morph=GHOST, name="Ghost")])


def test_refusals(monkeypatch):
    with pytest.raises(InputError, match=r"foes.*at least one"):
        Sides.of([sniper()], [])
    with pytest.raises(InputError, match="at most 40"):
        Sides.of([sniper()], [sniper()] * MOST_COMBATANTS)
    with pytest.raises(Refused, match="Gunner"):
        Sides.of([sniper()], [gunner()])
    monkeypatch.setattr(fight_forecast, "_SAMPLE_SECONDS", -1)
    with pytest.raises(Refused, match="too long"):
        forecast(brawl(sniper), Sample(), seconds_allowed=0)


@pytest.mark.parametrize("ruleset", ["phasesix", "eclipse"])
def test_the_ready_characters_can_fight_every_starter_foe(ruleset):
    party = list(ready_characters(ruleset).values())
    for foe in starter_entries("foes", ruleset).foes:
        assert played(party, foe_characters(ruleset, foe, 2), 2).stalemate < 2, foe.name
