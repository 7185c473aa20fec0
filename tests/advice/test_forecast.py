import icepool
import pytest

from resleeve.advice.distribution_summary import Summary
from resleeve.advice.game_advice import advice_for
from resleeve.advice.odds.script import forecasts
from resleeve.advice.work_budget import TooLarge
from resleeve.core.errors import Refused
from resleeve.games.eclipse.advice.forecast import forecast
from resleeve.rules.games import build_character
from resleeve.rules.play import build_action


def ego(morphs=(), **fields):
    return build_character({"ruleset": "eclipse", "name": "Kestrel", "ego": fields, "morphs": list(morphs)})


def script(*steps):
    return [build_action("eclipse", step) for step in steps]


def test_each_step_has_its_distributions():
    found = forecast(ego(stress=9), script({"do": "fright", "modifier": 5}, {"do": "relax", "minutes": 10}))
    first, second = (step.after for step in found.odds.steps)
    assert first["stress"] == pytest.approx({9: 0.5, 10: 0.5})
    assert first["derangement"] == pytest.approx({0: 212 / 216, 2: 4 / 216})
    assert second["stress"] == pytest.approx({8: 0.5, 9: 0.5})
    assert found.odds.changing() == ["stress", "derangement"]


@pytest.mark.parametrize("therapist", [11, 14])
def test_recovery_agrees_with_icepool(therapist):
    found = forecast(ego(will=9), script({"do": "shake", "derangement": 4}), therapist)
    three = 3 @ icepool.d6
    alone = (three <= 9).if_else(1, 0)
    treated = (three <= 10).if_else(1, 0) + (three <= therapist).if_else(1, 0) if therapist >= 12 else alone
    for days, shed in ((found.alone, alone), (found.treated, treated)):
        assert sum(days.values()) == pytest.approx(1, abs=2e-12)
        for day in (1, 2, 4, 9):
            well = sum(chance for count, chance in days.items() if count <= day)
            assert well == pytest.approx(float((day @ shed).probability(">=", 4)), abs=1e-12)
    assert Summary.of(found.alone).mean == pytest.approx(4 / (81 / 216))


def test_recovery_goes_by_the_will_in_the_last_morph():
    morphs = [{"id": "plain"}, {"id": "serene", "bonuses": {"will": 6}}]
    found = forecast(ego(morphs, derangement=1), script({"do": "resleeve", "morph": "serene"}))
    assert found.alone[1] == pytest.approx(212 / 216)


def test_an_unfazeable_ego_sits_out_only_the_ordinary_checks():
    stoic = ego(traits=[{"name": "Unfazeable", "points": 15}])
    found = forecast(stoic, script({"do": "fright"}, {"do": "fright", "sanity_blasting": True}))
    assert [(step.do, step.success) for step in found.odds.steps] == [
        ("fright", None),
        ("fright", pytest.approx(181 / 216)),
    ]


def test_points_that_were_owed_before_are_no_new_harm():
    found = forecast(
        ego(derangement=10, owed_points=3), script({"do": "fright", "sanity_blasting": True, "modifier": 5})
    )
    assert found.lasting_harm == pytest.approx(0.5)


def test_a_dead_ego_does_not_stop_the_partys_forecast():
    living, dead = forecasts([ego(), ego().replace(life="in_stack")], script({"do": "fright"}), 12, {})
    assert living.odds.steps[0].success == pytest.approx(0.5)
    assert "Step 1" in str(dead)


def test_what_cannot_be_forecast_is_refused():
    with pytest.raises(Refused, match="not an Eclipse Phase character"):
        advice_for("phasesix").forecast(build_character({"ruleset": "phasesix", "name": "Ada"}), [], 12, {})
    with pytest.raises(TooLarge):
        forecast(ego(derangement=50_000), [])
