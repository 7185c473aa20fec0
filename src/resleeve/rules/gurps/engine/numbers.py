"""Reads exact numbers from the text of GURPS tables, and rounds them as GCS does."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from resleeve.core import limits
from resleeve.core.messages import Message
from resleeve.core.model import Number
from resleeve.core.values import Value

_NUMBER = re.compile(r"[+-]?(?:\d{1,15}(?:\.\d{0,12})?|\.\d{1,12})")
# The game's own round conversions, which GCS uses too.
_POUNDS: dict[str, Number] = {
    "lb": 1,
    "lbs": 1,
    "#": 1,
    "oz": Fraction(1, 16),
    "tn": 2000,
    "t": 2000,
    "kg": 2,
    "g": Fraction(1, 500),
}


def tidy(number: Number) -> Number:
    """Cuts a number to four decimals and to the limits. A whole one becomes an `int`."""
    if isinstance(number, int) and -limits.AMOUNT <= number <= limits.AMOUNT:
        return number
    above, below = number.numerator, number.denominator
    if abs(above) > limits.AMOUNT * below:
        return limits.AMOUNT if above > 0 else -limits.AMOUNT
    if 10_000 % below:
        number = Fraction(math.trunc(number * 10_000), 10_000)
    return number.numerator if number.denominator == 1 else number


def nearest(number: Number) -> int:
    """Rounds to a whole number, with halves away from zero."""
    return -nearest(-number) if number < 0 else math.floor(number + Fraction(1, 2))


def becomes(value: Value, total: Number, reason: Message) -> Value:
    """The value with one more term, which brings it to `total`."""
    if isinstance(value.total, int) and total == value.total:
        return value
    return Value(tidy(total), value.plus(total - value.total, reason).terms)


def numbers_in(text: str) -> list[Number]:
    """All the numbers in a text.

    >>> numbers_in("1,500/4,000")
    [1500, 4000]
    """
    return [tidy(Fraction(found)) for found in _NUMBER.findall(text[:200].replace(",", "").replace("−", "-"))]


@lru_cache(maxsize=1024)
def first_number(text: str) -> Number:
    return next(iter(numbers_in(text)), 0)


def pounds_in(text: str, unit: str = "lb") -> Number:
    """The weight in pounds of the unit at the end of the text."""
    written = text.lower().rstrip(" .").lstrip("+-0123456789.,/ ")
    return _POUNDS.get(written) or _POUNDS.get(unit, 1)


class Adjustment(NamedTuple):
    """What a modifier does to a cost or a weight. `factor` is a cost factor, such as `+1 CF`."""

    kind: Literal["add", "percent", "times", "factor"]
    amount: Number


@lru_cache(maxsize=1024)
def adjustment(text: str) -> Adjustment:
    """A modifier's cost or weight.

    >>> adjustment("x1/3"), adjustment("-20%")
    (Adjustment(kind='times', amount=Fraction(1, 3)), Adjustment(kind='percent', amount=-20))
    """
    text = text.strip().lower().replace("×", "x")
    above, _, below = text.partition("/")
    amount = first_number(above)
    if divisor := first_number(below):
        amount = Fraction(amount) / divisor
    if text.startswith("x") or text.endswith("x"):
        amount = Fraction(amount, 100) if text.endswith("%") else amount
        return Adjustment("times", amount if amount > 0 else 1)
    return Adjustment("percent" if text.endswith("%") else "factor" if text.endswith("cf") else "add", amount)
