from fractions import Fraction

import pytest

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.server.pages.forms import Form
from resleeve.server.pages.forms.controls import AnyValue, NumberInput, Pairs

LABEL = msg("common.value")
CONTROLS = [NumberInput(name="price", label=LABEL, whole=False), Pairs(name="weights", label=LABEL)]


@pytest.mark.parametrize(
    ("language", "text", "price"),
    [("de", "12.000", 12000), ("en", "12,000", 12000), ("en", "1.000,-", 1000), ("de", "50 €", 50)],
)
def test_a_form_reads_its_readers_notation(language, text, price):
    assert Form(CONTROLS, {"price": [text]}, language).data() == {"price": price}


@pytest.mark.parametrize(("language", "text"), [("en", "12.000"), ("de", "12,000")])
def test_the_other_languages_thousands_are_refused(language, text):
    with pytest.raises(InputError, match="12000 or 12"):
        Form(CONTROLS, {"price": [text]}, language).data()


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("value", [0.125, 1.125, 12000, -1.5, 0.00001, float(Fraction(1, 3))])
def test_a_form_that_is_sent_back_unchanged_changes_no_number(language, value):
    values = {"price": value, "weights": {"shooting": value}}
    assert Form.showing(CONTROLS, values, language).data() == values


def test_a_field_for_any_value_reads_numbers_the_same_way():
    form = Form([AnyValue(name="value", label=LABEL)], {"value": ["12.000"]}, "de")
    assert form.data() == {"value": 12000}
