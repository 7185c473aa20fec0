import pytest

from resleeve.games.eclipse.gcs.bodies import price_in
from resleeve.text import say


@pytest.mark.parametrize(
    ("notes", "price"),
    [
        ("$216;000", 216_000),
        ("$216 000; 2085", 216_000),
        ("$145,000;120 lbs", 145_000),
        ("$500; 120 lbs", 500),
        ("It costs $1,250.", 1250),
        ("$1.5 million", 1_500_000),
        ("$1.200.000", 1_200_000),
        ("$40 more", 40),
    ],
)
def test_a_price_in_a_templates_notes(notes, price):
    assert price_in(notes) == price


@pytest.mark.parametrize(
    ("notes", "readings"), [("$216;500", "216500 or 216"), ("$12.000, or $5 a day", "12000 or 12")]
)
def test_an_ambiguous_price_is_reported_and_not_taken(notes, readings):
    told = []
    assert price_in(notes, unclear=told.append) is None
    assert [say(cause).endswith(readings) for cause in told] == [True]
