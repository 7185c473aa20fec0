"""Numbers, money and chances in the reader's notation."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from babel.numbers import format_decimal

Real = int | float | Fraction
_HUGE = 10**24
"""From here on, a number with its decimals exceeds the 28 digits in which Babel rounds."""


def number(value: Real, language: str = "en", *, signed: bool = False) -> str:
    """With up to three decimals."""
    return _formatted(value, "#,##0.###", language, signed)


def money(value: Real, language: str = "en", *, signed: bool = False) -> str:
    """Without decimals if it is whole, and otherwise with at least two.

    >>> money(1200, "de"), money(12.5, "de")
    ('1.200', '12,50')
    """
    return _formatted(value, "#,##0.00##" if value % 1 else "#,##0", language, signed)


@lru_cache(maxsize=2048)
def percent(chance: float, language: str = "en") -> str:
    """A chance that never rounds to impossible or certain unless it is."""
    share = float(chance) * 100
    if 0 < share < 0.05:
        text = "<" + number(0.1, language)
    elif 99.95 <= share < 100 - 1e-9:
        text = ">" + number(99.9, language)
    else:
        text = number(round(share, 0 if 10 <= share <= 99 else 1), language)
    return f"{text}\u202f%"


@lru_cache(maxsize=4096)
def _formatted(value: Real, pattern: str, language: str, signed: bool) -> str:
    sign = "−" if value < 0 else "+" if signed and value else ""
    size = -value if value < 0 else value
    if size >= _HUGE:
        pattern = "0.###E0"
    digits = Decimal(size) if isinstance(size, int) else Decimal(repr(float(size)))
    return sign + format_decimal(digits, pattern, locale=language)
