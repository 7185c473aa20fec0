import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core.errors import InputError, Invalid
from resleeve.core.model import Count, Exact, Model, Name, Whole
from resleeve.core.numbers import read_number
from resleeve.core.validation import validate
from resleeve.formats.documents import dump, parse
from resleeve.text import say


class Sample(Model):
    price: Exact = 0
    count: Whole = 0
    helper: Count | Name = 0


@pytest.mark.parametrize("language", ["en", "de", None])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, "-2") for text in ("−2", "– 2", "-2 €", "-$2")],
        *[(text, "1000") for text in ("1.000,-", "1.000,– €", "1,000.-", "1 000", "1'000", "1.000,00")],
        *[(text, "50") for text in ("50 €", "$50", "50 Credits", "+50", "５０")],
        *[(text, "2400.5") for text in ("2.400,50", "2,400.50", "2400,5")],
        *[(text, "0.125") for text in ("0.125", "0,125", ".125")],
        ("1.200.000", "1200000"),
        ("1.234E+03", "1234"),
    ],
)
def test_what_has_one_reading_is_read_in_any_language(text, value, language):
    assert read_number(text, language) == Fraction(value)


@pytest.mark.parametrize(
    "text", ["216;000", "3 4", "10²", "1½", "50-", "(6)", "1.2.3", "12,34,56", "5k", "5 %", "1,5,-", "#5", ""]
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(Invalid):
        read_number(text, "de")


def test_the_writers_language_decides_three_digits_after_a_mark():
    assert [read_number("12.000", "de"), read_number("12,000", "en")] == [12000, 12000]
    assert [read_number("1,125", "de"), read_number("1.125", "en")] == [Fraction(9, 8)] * 2


@pytest.mark.parametrize(
    ("text", "language", "readings"),
    [
        ("12.000", "en", "12000 or 12"),
        ("12,000", "de", "12000 or 12"),
        ("−1.500 €", "en", "-1500 or -1.5"),
        ("1.299", None, "1299 or 1.2990"),
    ],
)
def test_an_ambiguous_number_is_refused_with_both_readings(text, language, readings):
    with pytest.raises(Invalid) as caught:
        read_number(text, language)
    assert say(caught.value.cause).endswith(f"write {readings}")


@pytest.mark.parametrize("field", ["price", "count"])
@pytest.mark.parametrize(
    "text",
    [
        "\nKEY: 12.000",
        '\nKEY: "12.000"',
        "\nKEY: 12,000",
        "\nKEY: 12.000 €",
        '{"helper": "12.000",\n"KEY": 12.000}',
        '{\n"KEY": "12.000"}',
    ],
)
def test_a_file_with_an_ambiguous_number_names_the_line_and_both_readings(text, field):
    with pytest.raises(InputError, match=r"line 2.*write 12000 or 12$"):
        document = parse(text.replace("KEY", field), "x")
        with document.placing():
            validate(Sample, document.data)


def test_a_comma_between_braces_does_not_cut_a_number_short():
    with pytest.raises(InputError, match="“1,000” is not one number"):
        parse("effects: {shooting: 1,000}")


def test_numbers_in_quotes_are_read_and_a_name_stays_a_name():
    read = validate(Sample, {"price": "1.000,-", "count": "−2", "helper": "1e3"})
    assert (read.price, read.count, read.helper) == (1000, -2, "1e3")


@given(st.integers(-(10**7), 10**7), st.sampled_from([1000, 10_000]))
def test_whatever_is_written_is_read_back(digits, scale):
    sample = Sample(price=Fraction(digits, scale))
    for text in (dump(sample.to_data()), json.dumps(sample.to_data())):
        assert validate(Sample, parse(text).data) == sample
