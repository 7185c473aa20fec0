"""A downtime works out its targets once, and still plays as its days would one by one."""

import pytest

from resleeve.dice import Rolled
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.games import build_character
from resleeve.rules.play import build_action, run_action

MORPH = {"id": "a", "hp": 500, "injury": 60, "implants": [{"id": "medichines", "heals_at_rest": 1}]}
KESTREL = {
    "ruleset": "eclipse",
    "name": "Kestrel",
    "ego": {"stress": 300, "derangement": 30},
    "morphs": [MORPH],
}


def downtime(character, days, healer, dice):
    action = build_action("eclipse", {"do": "downtime", "days": days, "healer": healer, "therapist": 12})
    return run_action(character, action, dice=dice).character


@pytest.mark.parametrize("healer", [None, 4, 13])
@pytest.mark.parametrize("recovery", ["automatic", "will_roll"])
def test_many_days_at_once_end_as_single_days_do(healer, recovery):
    start = single = build_character(KESTREL | {"options": {"stress_recovery": recovery}})
    dice = Rolled(3)
    for _ in range(40):
        single = downtime(single, 1, healer, dice)
    assert downtime(start, 40, healer, Rolled(3)) == single != start


def test_a_year_builds_no_more_sheets_than_a_day(monkeypatch):
    start, built, build = build_character(KESTREL), [], EclipseSheet.__init__
    monkeypatch.setattr(EclipseSheet, "__init__", lambda *arguments: built.append(build(*arguments)))
    downtime(start, 1, 4, Rolled(3))
    in_a_day = len(built)
    built.clear()
    downtime(start, 366, 4, Rolled(3))
    assert len(built) <= in_a_day
