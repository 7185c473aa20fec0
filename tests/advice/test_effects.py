"""The odds follow effects as they begin and end, and an effect that changes nothing costs them nothing."""

import pytest

from resleeve.advice.odds.script import evaluate, evaluator_for
from tests.advice.playing import ada, assert_same_figures, every_path, kestrel, script

DOWNTIME = {"do": "downtime", "days": 2}
CHECK = {"do": "check", "attribute": "endurance"}
RELAX = {"do": "relax", "minutes": 10}


def effect(**modifiers):
    return {"do": "add_effect", "name": "Stim", "modifiers": modifiers, "minutes": 10}


@pytest.mark.parametrize(
    ("character", "steps"),
    [
        (ada(wounds=3), [effect(endurance=-2), CHECK, {"do": "rest"}, CHECK]),
        (ada(wounds=2, attributes={}), [effect(endurance=1), DOWNTIME]),
        (ada(wounds=8), [effect(max_health=-1), {"do": "activate", "implant": "lamp"}, {"do": "rest"}]),
        (kestrel({"stress_recovery": "will_roll"}, stress=3), [effect(will=4), RELAX, RELAX]),
        (kestrel(derangement=2), [effect(will=4), {"do": "end_day"}, {"do": "end_day"}]),
        (kestrel(derangement=2), [effect(will=4), DOWNTIME]),
        (kestrel(), [effect(fright_check=-3), {"do": "fright"}]),
    ],
)
def test_the_odds_are_those_of_play(character, steps):
    actions = script(character, steps)
    states, successes = every_path(character, actions)
    found = evaluate(evaluator_for(character, actions))
    assert_same_figures(found.final, states)
    for step, played in zip(found.steps, successes, strict=True):
        assert step.do == "downtime" or [step.success] == pytest.approx([played])


def test_the_kinds_and_hours_of_dread_make_no_new_states():
    character = ada(options={"horror": True})
    evaluator = evaluator_for(character, script(character, [{"do": "change_stress", "dread": True}] * 2))
    evaluate(evaluator)
    assert len(evaluator.states.chances("me")) == 1
