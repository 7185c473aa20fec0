from fractions import Fraction

import pytest

from resleeve.core.messages import msg
from resleeve.text import money, number, say


@pytest.mark.parametrize(
    ("amount", "english", "german"),
    [
        (Fraction("12.5"), "12.50", "12,50"),
        (2400.5, "2,400.50", "2.400,50"),
        (12000, "12,000", "12.000"),
        (Fraction("-0.125"), "−0.125", "−0,125"),
        (0, "0", "0"),
    ],
)
def test_money_has_no_decimals_or_at_least_two(amount, english, german):
    assert (money(amount, "en"), money(amount, "de")) == (english, german)


def test_a_price_in_a_message_is_money_and_a_weight_is_not():
    too_dear = msg("common.too_dear", price=Fraction("2400.5"), funds=Fraction("12.5"))
    assert say(too_dear, "de") == "Das kostet 2.400,50, vorhanden sind nur 12,50."
    assert say(msg("gurps.pounds", amount=Fraction("12.5")), "de") == "12,5 lb"


def test_a_huge_number_is_still_written():
    assert number(15 * 10**39, "de") == "1,5E40"
