"""Margins of error for figures that come from a sample, at 95 % confidence."""

from collections.abc import Mapping
from math import hypot, sqrt
from typing import NamedTuple

_Z = 1.959964


class Estimate(NamedTuple):
    """A figure, and the interval in which its true value lies."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    def less(self, other: "Estimate") -> "Estimate":
        """The difference from an independent estimate, by Newcombe's method."""
        value = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - below, value + above)


def share(count: int, total: int) -> Estimate:
    """With Wilson's interval, which stays wide where something happened never or always.

    >>> round(share(0, 400).high, 4), round(share(200, 400).margin, 3)
    (0.0095, 0.049)
    """
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(count / total, middle - half if count else 0.0, middle + half if count < total else 1.0)


def mean(counts: Mapping[int, int]) -> Estimate | None:
    """The mean of a sample, given as how often each value came up. One value alone tells no margin."""
    if (total := sum(counts.values())) < 2:
        return None
    value = sum(one * times for one, times in counts.items()) / total
    variance = sum(times * (one - value) ** 2 for one, times in counts.items()) / (total - 1)
    half = _Z * sqrt(variance / total)
    return Estimate(value, value - half, value + half)
