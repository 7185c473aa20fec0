"""Builds the solver's objective by probing the real sheet, so that none of its rules is restated.

Implants reach a sheet only through the totals of their effects and through the strain tier. Most values
follow those totals in a straight line. Where one bends (Dodge rounds down, a default stops at 20, a skill
takes the better of two defaults), it is tabulated over all totals that the limits allow.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from random import Random
from typing import NamedTuple

from resleeve.advice.work_budget import TooLarge
from resleeve.core.messages import msg
from resleeve.core.model import Number

TIER = " tier"
"""The key of the strain tier's total. No effect's key starts with a space."""
MOST_CELLS = 2_000
MOST_KEYS = 8
_FAR = 60
_SMALL_GRID = 100

Totals = Mapping[str, int]
Ranges = Mapping[str, range]
Measure = Callable[[Totals], Mapping[str, Number]]
"""The requested values of a character whose new implants add these totals."""


class LookupTable(NamedTuple):
    """The score of a value that is not linear, for each combination of totals along its axes."""

    axes: Sequence[Totals]
    """Each is a sum of totals, with these factors."""
    cells: Mapping[tuple[int, ...], Number]


class Gains(NamedTuple):
    """But for a constant, the score is each total times its slope, plus one cell of each table."""

    slopes: Mapping[str, Number]
    tables: Sequence[LookupTable]

    def keys(self) -> set[str]:
        """The keys that affect the score."""
        tabulated = {key for table in self.tables for axis in table.axes for key in axis}
        return tabulated | {key for key, slope in self.slopes.items() if slope}


def gains(measure: Measure, weights: Mapping[str, Number], ranges: Ranges) -> Gains:
    """Raises `TooLarge` if a value depends on too many totals to be tabulated."""
    lowest = {key: span[0] for key, span in ranges.items()}
    slopes: dict[str, Number] = {}
    tables = []
    for name, keys in _influences(measure, ranges).items():

        def value(totals: Totals, name: str = name) -> Number:
            return measure({**lowest, **totals})[name]

        own = {key: ranges[key] for key in (*keys, TIER) if len(ranges[key]) > 1}
        straight = _slopes(value, own)
        for key, slope in straight.items():
            slopes[key] = slopes.get(key, 0) + weights[name] * slope
        if bent := {key: span for key, span in own.items() if key not in straight}:
            if not (table := _along_one_sum(value, bent) or _grid(value, bent)):
                raise TooLarge(msg("advice.refused.too_tangled", name=name))
            tables.append(
                LookupTable(table.axes, {cell: weights[name] * n for cell, n in table.cells.items()})
            )
    return Gains(slopes, tables)


def _grid(value: Callable[[Totals], Number], ranges: Ranges) -> LookupTable | None:
    if prod(map(len, ranges.values())) > MOST_CELLS:
        return None
    cells = {cell: value(dict(zip(ranges, cell, strict=True))) for cell in product(*ranges.values())}
    return LookupTable([{key: 1} for key in ranges], cells)


def _along_one_sum(value: Callable[[Totals], Number], ranges: Ranges) -> LookupTable | None:
    """For a large grid whose value bends only once its totals are added up, as Evasion does."""
    if prod(map(len, ranges.values())) <= _SMALL_GRID:
        return None
    far = {key: span[0] if key == TIER else span[-1] + _FAR for key, span in ranges.items()}
    steps = {key: len(span) - 1 if key == TIER else _FAR for key, span in ranges.items()}
    slopes = {key: Fraction(value({**far, key: far[key] + n}) - value(far), n) for key, n in steps.items()}
    scale = lcm(*(slope.denominator for slope in slopes.values()))
    axis = {key: int(slope * scale) for key, slope in slopes.items()}
    points: dict[int, Totals] = {0: {}}
    for key, span in ranges.items():
        if len(points) * len(span) > MOST_CELLS * _FAR:
            return None
        points = {total + axis[key] * n: {**point, key: n} for total, point in points.items() for n in span}
    if len(points) > MOST_CELLS:
        return None
    cells: dict[tuple[int, ...], Number] = {(total,): value(point) for total, point in points.items()}
    for point in (*_corners(ranges), *_inside(ranges)):
        if value(point) != cells[sum(axis[key] * point[key] for key in ranges),]:
            return None
    return LookupTable([axis], cells)


def _influences(measure: Measure, ranges: Ranges) -> dict[str, list[str]]:
    """For each value, the effects that move it. Whole groups of effects are ruled out by one sheet."""
    effects = sorted(key for key in ranges if key != TIER and len(ranges[key]) > 1)
    lowest = {key: span[0] for key, span in ranges.items()}
    found: dict[str, list[str]] = {name: [] for name in measure(lowest)}

    def search(group: Sequence[str], base: Totals) -> None:
        before, after = measure(base), measure({**base, **{key: ranges[key][-1] + _FAR for key in group}})
        moved = [name for name in found if before[name] != after[name]]
        if moved and len(group) > 1:
            search(group[: len(group) // 2], base)
            search(group[len(group) // 2 :], base)
        else:
            for name in moved:
                found[name] += group

    search(effects, lowest)
    # An effect may only tell once others are high, as the larger of two figures does in their minimum.
    known = {key for keys in found.values() for key in keys}
    search(
        [key for key in effects if key not in known], {**lowest, **{key: ranges[key][-1] for key in known}}
    )
    for name, keys in found.items():
        if len(keys) > MOST_KEYS:
            raise TooLarge(msg("advice.refused.too_tangled", name=name))
    return found


def _slopes(value: Callable[[Totals], Number], ranges: Ranges) -> dict[str, Number]:
    """The keys for which every step is worth the same, wherever the others stand."""
    slopes: dict[str, Number] = {}
    for key, span in ranges.items():
        steps: set[Number] = set()
        for index, corner in enumerate(_corners({other: ranges[other] for other in ranges if other != key})):
            start = value({**corner, key: span[0]})
            ends = {span[-1], span[1], span[len(span) // 2]} if index == 0 else {span[-1]}
            steps |= {Fraction(value({**corner, key: end}) - start, end - span[0]) for end in ends}
        if len(steps) == 1:
            slopes[key] = steps.pop()
    # The corners can all round the same way, so the slopes must also lead back to them from inside.
    for point in _inside(ranges):
        if not _leads_back(value, point, ranges, slopes):
            for key, slope in list(slopes.items()):
                if not _leads_back(value, point, ranges, {key: slope}):
                    del slopes[key]
            if not _leads_back(value, point, ranges, slopes):
                return {}
    return slopes


def _leads_back(
    value: Callable[[Totals], Number], point: Totals, ranges: Ranges, slopes: Mapping[str, Number]
) -> bool:
    rise = sum(slope * (point[key] - ranges[key][0]) for key, slope in slopes.items())
    return not slopes or value(point) == value({**point, **{key: ranges[key][0] for key in slopes}}) + rise


def _inside(ranges: Ranges) -> Iterable[Totals]:
    """Every point of a small grid, or always the same sample of a large one."""
    if prod(map(len, ranges.values())) <= _SMALL_GRID:
        return (dict(zip(ranges, point, strict=True)) for point in product(*ranges.values()))
    random = Random(0)
    return ({key: random.choice(span) for key, span in ranges.items()} for _ in range(_SMALL_GRID // 2))


def _corners(ranges: Ranges) -> Iterable[Totals]:
    ends = product(*((span[0], span[-1]) for span in ranges.values()))
    return (dict(zip(ranges, corner, strict=True)) for corner in ends)
