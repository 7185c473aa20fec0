"""Characters for the tests of the odds, and real play on every path to compare the odds with."""

from collections import defaultdict

import pytest

from resleeve.advice.odds.paths import paths
from resleeve.advice.work_budget import WorkBudget
from resleeve.rules.games import build_character
from resleeve.rules.play import build_action

SPEND = "keeps the last roll"
CELL = {"id": "cell", "energy": -12, "strain": 3}
LAMP = {"id": "lamp", "energy": 1, "activation": "active", "effects": {"will": 1, "resistance": 1}}
CANNON = {"id": "cannon", "energy": 15, "activation": "active"}
FLICK = [{"do": "activate", "implant": "lamp"}, {"do": "deactivate", "implant": "lamp"}]


def ada(**fields):
    attributes = {"endurance": 3, "resistance": 2}
    base = {"ruleset": "phasesix", "name": "Ada", "attributes": attributes, "implants": [CELL, LAMP, CANNON]}
    return build_character(base | fields)


def kestrel(options=(), injury=0, **ego):
    morphs = [
        {"id": "splicer", "ht": 12, "injury": injury, "implants": [CELL, LAMP]},
        {"id": "calm", "bonuses": {"will": 2}},
    ]
    data = {"ruleset": "eclipse", "name": "Kestrel", "options": dict(options), "ego": ego, "morphs": morphs}
    return build_character(data)


def script(character, steps):
    return [build_action(character.ruleset, step) for step in steps]


def install(id, surgeon, **figures):
    return {"do": "install", "surgeon": surgeon, "implant": {"id": id, "strain": 2, **figures}}


def assert_same(found, expected):
    for value in {*found, *expected}:
        assert found.get(value, 0) == pytest.approx(float(expected.get(value, 0)), abs=1e-10), value


def forgetful(character):
    if character.ruleset == "phasesix":
        return (
            character
            if character.last_roll is None or SPEND in character.notes
            else character.replace(last_roll=None)
        )
    backups = tuple(b.replace(ego=b.ego.replace(frights=())) for b in character.backups)
    return character.with_ego(frights=()).replace(backups=backups)


def every_path(character, actions):
    """Whole characters through the real actions, with every class of every throw."""
    states, successes = {character: 1.0}, []
    for action in actions:
        after, success = defaultdict(float), 0.0
        for state, so_far in states.items():
            for path in paths(state, action, WorkBudget()):
                after[forgetful(path.outcome.character)] += so_far * path.chance
                success = (
                    None if None in (success, path.success) else success + so_far * path.chance * path.success
                )
        states = after
        successes.append(success)
    return states, successes


def assert_same_figures(
    figures, states, read=lambda state, name: getattr(getattr(state, "ego", state), name)
):
    for name, distribution in figures.items():
        expected = defaultdict(float)
        for state, chance in states.items():
            expected[read(state, name)] += chance
        assert_same(distribution, expected)
