import pickle
from fractions import Fraction
from typing import Literal

import pytest

from resleeve.core.errors import InputError
from resleeve.core.model import EMPTY, Count, Map, Model, Money, Name, Named, Whole
from resleeve.core.validation import validate
from resleeve.text import say


class Part(Named):
    strain: Count = 0
    price: Money = 0
    slots: Map[Literal["head", "torso"], Whole] = EMPTY


class Kit(Model):
    parts: tuple[Part, ...] = ()
    spare: Part | Name | None = None


def complaint(data):
    with pytest.raises(InputError) as caught:
        validate(Kit, data, "kit.yaml")
    return caught.value


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ({"name": "A", "strian": 1}, "parts[0].strian: “strian” is not known; did you mean “strain”?"),
        ({}, "parts[0].name: is missing"),
        ({"name": " "}, "parts[0].name: must not be empty"),
        ({"name": "a\x1b[2J"}, "parts[0].name: must be one line without control characters"),
        ({"name": "A", "strain": -1}, "parts[0].strain: must be at least 0"),
        ({"name": "A", "strain": True}, "parts[0].strain: must be a whole number"),
        ({"name": "A", "strain": 1.5}, "parts[0].strain: must be a whole number, not “1.5”"),
        ({"name": "A", "price": float("nan")}, "parts[0].price: must be a number, such as 12 or 2.5"),
        ({"name": "A", "slots": {"hed": 1}}, "parts[0].slots.hed: must be one of head, torso, not “hed”"),
        ({"name": "A", "slots": [1]}, "parts[0].slots: must be keys with values, not a list"),
    ],
)
def test_an_error_names_the_file_the_place_and_the_cause(part, expected):
    assert str(complaint({"parts": [part]})) == f"kit.yaml, {expected}"


def test_a_union_reports_only_the_member_that_was_meant():
    assert [problem.place for problem in complaint({"spare": {"name": "A", "prize": 1}}).problems] == [
        "spare.prize"
    ]


def test_errors_come_in_german_and_cross_process_boundaries():
    error = pickle.loads(pickle.dumps(complaint({"part": []})))
    assert say(error.message, "de") == "kit.yaml, part: „part“ ist nicht bekannt; ist „parts“ gemeint?"


def test_money_is_exact_and_survives_a_round_trip():
    part = validate(Part, {"name": "A", "price": 0.1})
    assert part.price == Fraction(1, 10)
    assert validate(Part, part.to_data()) == part


def test_models_cannot_change_even_after_a_copy():
    part = validate(Part, {"name": "A"}).replace(slots={"head": 1})
    with pytest.raises(TypeError):
        part.slots["head"] = 2
    with pytest.raises(TypeError):
        part.replace(stain=1)
    assert hash(part) == hash(pickle.loads(pickle.dumps(part)))
