"""What the benchmarks share."""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

COMMAND = str(Path(sys.executable).with_name("resleeve"))
"""The installed command, beside this Python."""


class Measurement(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""
    """The method, or the baseline."""

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and not (self.at_least is not None and self.value < self.at_least)


def times_ms(
    work: Callable[[], object], repeat: int = 20, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The time of each of `repeat` calls, after one call to warm up."""
    work()
    times = []
    for _ in range(repeat):
        start = clock()
        work()
        times.append((clock() - start) * 1000)
    return times


def median_ms(
    work: Callable[[], object], repeat: int = 20, clock: Callable[[], float] = time.perf_counter
) -> float:
    return statistics.median(times_ms(work, repeat, clock))


def percentile(values: Sequence[float], share: float) -> float:
    """`percentile(times, 0.95)`, by nearest rank."""
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def shared_data() -> Path | None:
    """The public sample data beside the checkout, if it is there."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    return folder if folder.is_dir() else None
