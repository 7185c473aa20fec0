from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.rules.gurps.script import Unrunnable, compiled, evaluate


class Scope:
    def variable(self, name, current):
        return 4 if current else 11

    def ask(self, question, *arguments):
        return arguments == ("Fit",)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("($dx + $ht) / 4", Fraction(11, 2)),
        ("10 / 3", Fraction(33333, 10000)),
        ("2 + 3 * 4 - 1 - 1", 12),
        ("2 ** 3 ** 2", 512),
        ("-7 % 3", -1),
        ("Math.round(-2.5) + Math.max(1, $hp.current)", 2),
        ('iff(entity.hasTrait("Fit"), 1, 2) + iff(entity.hasTrait("Fat"), 10, 20)', 21),
        ("$st > 10 && !($st >= 12) ? 1 : 0 ? 2 : 3", 1),
        ("0 || 5 // a comment\n;", 5),
        ("+".join(["1"] * 1500), 1500),
    ],
)
def test_formulas(text, result):
    assert evaluate(compiled(text), Scope()) == result


@pytest.mark.parametrize(
    "text",
    [
        "while (true) {}",
        "let a = 1; a",
        "Math.random()",
        "$st.constructor",
        "1 +",
        "1 / 0",
        "9 ** 9 ** 9",
        "(" * 100 + "1" + ")" * 100,
        "-" * 500 + "1",
        "1+" * 5000 + "1",
    ],
)
def test_anything_else_is_not_run(text):
    with pytest.raises(Unrunnable):
        evaluate(compiled(text), Scope())


TOKENS = [
    "$st",
    "1",
    ".5",
    "1e999",
    "'a'",
    '"',
    "(",
    ")",
    ",",
    "?",
    ":",
    "**",
    "-",
    "/",
    "&&",
    "iff",
    "Math.max",
    "²",
]


@given(st.lists(st.sampled_from(TOKENS), max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_a_number_or_is_not_run(text):
    with suppress(Unrunnable):
        assert isinstance(evaluate(compiled(text), Scope()), int | Fraction)
