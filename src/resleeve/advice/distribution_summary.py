"""A distribution over whole numbers, in the few figures that people read."""

from collections.abc import Mapping
from typing import NamedTuple


class Spread(NamedTuple):
    mean: float
    low: int
    median: int
    high: int
    """Nine times in ten it is this or less, as it is `low` or more."""
    any: float
    """The chance that it is above 0."""

    @staticmethod
    def of(chances: Mapping[int, float]) -> "Spread":
        mean = sum(value * chance for value, chance in chances.items())
        above = min(1.0, sum(chance for value, chance in chances.items() if value > 0))
        return Spread(
            mean, quantile(chances, 0.1), quantile(chances, 0.5), quantile(chances, 0.9), float(above)
        )


def quantile(chances: Mapping[int, float], share: float) -> int:
    """The lowest value that is not passed in this share of all cases."""
    so_far = 0.0
    for value in sorted(chances):
        so_far += chances[value]
        if so_far >= share - 1e-12:
            return value
    return max(chances)
