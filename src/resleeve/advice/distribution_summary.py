"""The mean and the percentiles of a distribution over whole numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from resleeve.core.messages import Message, msg


class Summary(NamedTuple):
    mean: float
    low: int
    """The 10th percentile."""
    median: int
    high: int
    """The 90th percentile."""
    any: float
    """The chance of a value above 0."""

    @staticmethod
    def of(chances: Mapping[int, float]) -> "Summary":
        mean = sum(value * chance for value, chance in chances.items())
        above = min(1.0, sum(chance for value, chance in chances.items() if value > 0))
        return Summary(
            mean, quantile(chances, 0.1), quantile(chances, 0.5), quantile(chances, 0.9), float(above)
        )

    @property
    def text(self) -> Message:
        return msg("advice_view.spread", mean=round(self.mean, 1), low=self.low, high=self.high)


def quantile(chances: Mapping[int, float], share: float) -> int:
    """The lowest value that is not passed in this share of all cases."""
    so_far = 0.0
    for value in sorted(chances):
        so_far += chances[value]
        if so_far >= share - 1e-12:
            return value
    return max(chances)
