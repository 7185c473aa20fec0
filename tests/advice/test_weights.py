from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.advice.loadout.plan_request import Wish
from resleeve.core.errors import InputError
from resleeve.core.validation import validate


def read(text):
    return validate(Wish, {"maximize": text}).maximize


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("shooting=2,perception=1", {"shooting": 2, "perception": 1}),
        (" shooting = 2 , perception, ", {"shooting": 2, "perception": 1}),
        ("a=0.5,b=-1", {"a": Fraction(1, 2), "b": -1}),
        ("a=1,5;b=2", {"a": Fraction(3, 2), "b": 2}),
        ("Guns (Pistol, Light)=3,dx", {"Guns (Pistol, Light)": 3, "dx": 1}),
        (["a=2", "b"], {"a": 2, "b": 1}),
    ],
)
def test_weights_as_people_type_them(text, weights):
    assert read(text) == weights


@pytest.mark.parametrize("text", ["", ",", "a=", "a=many", "a=1,a=2", "a=1=2", "a=99999", "a=nan"])
def test_what_is_no_list_of_weights_is_an_error(text):
    with pytest.raises(InputError):
        read(text)


@given(st.text("ab12=,;(). −-", max_size=30))
def test_any_text_gives_weights_or_an_error(text):
    try:
        assert read(text)
    except InputError as error:
        assert error.problems[0].path[0] == "maximize"
