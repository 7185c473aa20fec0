from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.values import Value
from resleeve.text import say

small = st.integers(-20, 20)


def test_a_breakdown_reads_as_a_sum_in_both_languages():
    heart = verbatim("Cyberheart", de="Cyberherz")
    value = Value.of(3).plus(1, heart).plus(0, heart).plus(-2, msg("implants.tier"))
    stored = Message.from_json(value.explain(verbatim("Endurance", de="Ausdauer")).to_json())
    assert say(stored, "en") == "Endurance 2 = 3 base + 1 Cyberheart − 2 strain tier"
    assert say(stored, "de") == "Ausdauer 2 = 3 Grundwert + 1 Cyberherz − 2 Biolaststufe"


@given(small, st.lists(small), small, small, st.none() | small)
def test_the_terms_always_add_up(base, amounts, floor, cap, override):
    value = (
        Value.of(base).plus_all((amount, verbatim("x")) for amount in amounts).at_least(floor).at_most(cap)
    )
    value = value.overridden({} if override is None else {"key": override}, "key")
    expected = min(max(base + sum(amounts), floor), cap) if override is None else override
    assert value.total == expected == sum(term.amount for term in value.terms)
