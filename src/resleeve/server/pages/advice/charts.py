"""Charts as paths and labels, which `advice/macros.html` draws as inline SVG."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, floor, log10
from typing import Any, Literal, NamedTuple

from resleeve.advice.distribution_summary import Summary, quantile
from resleeve.core.messages import msg
from resleeve.core.model import Number

WIDTH, HEIGHT = 340, 170
LEFT, RIGHT, TOP, BOTTOM = 38, 326, 16, 148
SHADES = 8
MOST_BARS, MOST_BANDS, MOST_COLUMNS = 26, 20, 72
_ALMOST_ALL = 0.999

Chances = Mapping[int, float]
Point = tuple[float, float]


class Label(NamedTuple):
    x: float
    y: float
    text: Any
    anchor: Literal["start", "middle", "end"] = "middle"
    style: str = ""


@dataclass
class Chart:
    """Its two spans are in the data's own units."""

    across: tuple[float, float]
    up: tuple[float, float]
    paths: list[tuple[str, str]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    box = f"0 0 {WIDTH} {HEIGHT}"

    def x(self, value: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (value - self.across[0]) / (self.across[1] - self.across[0]), 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self.up[0]) / (self.up[1] - self.up[0]), 1)

    def line(self, style: str, points: Iterable[Point]) -> None:
        self.paths.append((style, "M" + "L".join(f"{self.x(x)} {self.y(y)}" for x, y in points)))

    def stairs(self, style: str, points: Sequence[Point]) -> None:
        """Each level holds until the next point, and the last to the edge."""
        ends = [*(x for x, _ in points[1:]), self.across[1]]
        self.line(
            style, (corner for (x, y), end in zip(points, ends, strict=True) for corner in ((x, y), (end, y)))
        )

    def blocks(self, style: str, corners: Iterable[tuple[Point, Point]]) -> None:
        drawn = (
            f"M{self.x(a)} {self.y(b)}H{self.x(c)}V{self.y(d)}H{self.x(a)}z" for (a, b), (c, d) in corners
        )
        self.paths.append((style, "".join(drawn)))

    def dots(self, style: str, points: Iterable[Point]) -> None:
        self.paths.append((style, "".join(f"M{self.x(x)} {self.y(y)}h0" for x, y in points)))

    def mark_across(self, values: Iterable[float]) -> None:
        self.labels += (Label(self.x(value), BOTTOM + 15, value) for value in values)

    def mark_up(self, values: Iterable[float], text: Callable[[float], Any] = lambda value: value) -> None:
        for value in values:
            self.paths.append(("rule", f"M{LEFT} {self.y(value)}H{RIGHT}"))
            self.labels.append(Label(LEFT - 5, self.y(value) + 4, text(value), "end"))


def ticks(low: float, high: float, most: int = 6, finest: float = 1) -> list[float]:
    """At most about so many round numbers from `low` to `high`."""
    rough = max(finest, (high - low) / most)
    step = next(
        n * 10 ** floor(log10(rough)) for n in (1, 2, 5, 10) if n * 10 ** floor(log10(rough)) >= rough
    )
    return [round(count * step, 6) for count in range(ceil(low / step), floor(high / step + 1e-9) + 1)]


def _share(chance: float) -> Any:
    return msg("advice_view.chance", chance=chance)


def bars(chances: Chances) -> Chart:
    """The chance of each value. Where there are many, a bar holds several."""
    low, high = quantile(chances, 1 - _ALMOST_ALL), quantile(chances, _ALMOST_ALL)
    low = 0 if low < MOST_BARS // 2 else low
    high, size = max(high, low + 4), ceil((high - low + 1) / MOST_BARS)
    heights = {v: sum(chances.get(v + n, 0) for n in range(size)) for v in range(low, high + 1, size)}
    chart = Chart((low - 0.5, max(heights) + size - 0.5), (0, max(heights.values())))
    chart.mark_up(ticks(*chart.up, most=4, finest=0.001), _share)
    gap = size * 0.08
    chart.blocks("bar", (((v - 0.5 + gap, 0), (v + size - 0.5 - gap, h)) for v, h in heights.items() if h))
    chart.mark_across(ticks(low, high, most=12 if high < 100 else 6))
    if len(heights) <= 8:
        shown = ((value, height) for value, height in heights.items() if height >= 0.0005)
        chart.labels += (Label(chart.x(v), chart.y(h) - 4, _share(h), style="value") for v, h in shown)
    return chart


def history(steps: Sequence[Chances], limit: int | None = None) -> Chart:
    """A column for the start and for each step, shaded by the chance of each value, and the average."""
    high = max(4, limit or 0, *(quantile(chances, _ALMOST_ALL) for chances in steps))
    size, stride = ceil((high + 1) / MOST_BANDS), ceil(len(steps) / MOST_COLUMNS)
    chart = Chart((-0.5, len(steps) - 0.5), (-0.5, (high // size + 1) * size - 0.5))
    chart.mark_up(ticks(0, high, most=5))
    cells: dict[int, list[tuple[Point, Point]]] = {}
    for first in range(0, len(steps), stride):
        last, bands = min(first + stride, len(steps)) - 1, dict[int, float]()
        for value, chance in steps[last].items():
            bands[value // size * size] = bands.get(value // size * size, 0) + chance
        for value, chance in bands.items():
            if chance >= 0.002 and value <= high:
                corners = (first - 0.5, value - 0.5), (last + 0.5, value + size - 0.5)
                cells.setdefault(max(1, round(SHADES * chance**0.6)), []).append(corners)
    for shade, found in sorted(cells.items()):
        chart.blocks(f"shade shade-{shade}", found)
    if limit is not None:
        chart.line("limit", ((edge, limit) for edge in chart.across))
    chart.line("mean", enumerate(Summary.of(chances).mean for chances in steps))
    chart.mark_across(ticks(0, len(steps) - 1, most=8))
    return chart


def recovery(series: Sequence[Chances]) -> Chart:
    """For each series, the chance of being well again by each day."""
    last = max(7, *(quantile(days, 0.99) for days in series))
    chart = Chart((0, last), (0, 1))
    chart.mark_up((0, 0.5, 1), _share)
    for index, days in enumerate(series):
        points = list(enumerate(accumulate(days.get(day, 0.0) for day in range(last + 1))))
        chart.stairs(f"series series-{index}", points[:: ceil(len(points) / 150)])
    chart.mark_across(ticks(0, last, most=7))
    return chart


def frontier(points: Sequence[tuple[Number, Number]], chosen: tuple[Number, Number], budget: Number) -> Chart:
    """The best score against its price, with the plan's own and the budget marked."""
    found = [(float(price), float(score)) for price, score in points]
    dearest, scores = max(1.0, found[-1][0]), [score for _, score in found]
    chart = Chart((0, dearest * 1.06), (min(0, *scores), max(1, *scores)))
    chart.mark_up(ticks(*chart.up, most=5, finest=0.1 if chart.up[1] < 2 else 1))
    if budget <= chart.across[1]:
        chart.line("limit", ((float(budget), edge) for edge in chart.up))
        chart.labels.append(Label(chart.x(float(budget)), TOP - 6, msg("advice.field.budget")))
    chart.stairs("series series-0", found)
    chart.dots("dot", found)
    chart.dots("dot chosen", [(float(chosen[0]), float(chosen[1]))])
    chart.mark_across(ticks(0, dearest, most=5))
    return chart


def meter(value: Number | float, values: Iterable[Number | float]) -> float:
    """The length of a small bar beside a figure, from 2 to 100, on a scale that holds all `values` and 0."""
    scale = [0, *values]
    return round(2 + 98 * float(value - min(scale)) / float(max(scale) - min(scale) or 1), 1)
