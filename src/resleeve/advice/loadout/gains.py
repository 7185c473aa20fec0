"""Turns the sheet into something that a solver can optimise, by asking it and restating none of its rules.

Implants reach a sheet only through the totals of their effects and through the strain tier. Most values
follow those totals in a straight line. Where one bends (Dodge rounds down, a default stops at 20, a skill
takes the better of two defaults), it is tabulated over all totals that the limits allow.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from resleeve.advice.effort import TooLarge
from resleeve.core.messages import msg
from resleeve.core.model import Number

TIER = " tier"
"""Stands beside the keys of effects, none of which starts with a space."""
MOST_CELLS = 2_000
MOST_KEYS = 8
_FAR = 60

Totals = Mapping[str, int]
Ranges = Mapping[str, range]
Measure = Callable[[Totals], Mapping[str, Number]]
"""The wished values of a character whose new implants add these totals."""


class Table(NamedTuple):
    keys: tuple[str, ...]
    cells: Mapping[tuple[int, ...], Number]


class Gains(NamedTuple):
    """But for a constant, the score is each total times its slope, plus one cell of each table."""

    slopes: Mapping[str, Number]
    tables: Sequence[Table]


def gains(measure: Measure, weights: Mapping[str, Number], ranges: Ranges) -> Gains:
    lowest = {key: span[0] for key, span in ranges.items()}
    slopes: dict[str, Number] = {}
    tables: dict[tuple[str, ...], dict[tuple[int, ...], Number]] = {}
    for name, keys in _influences(measure, ranges).items():

        def value(totals: Totals, name: str = name) -> Number:
            return measure({**lowest, **totals})[name]

        own = {key: ranges[key] for key in (*keys, TIER) if len(ranges[key]) > 1}
        straight = _slopes(value, own)
        for key, slope in straight.items():
            slopes[key] = slopes.get(key, 0) + weights[name] * slope
        if bent := tuple(key for key in own if key not in straight):
            if prod(len(own[key]) for key in bent) > MOST_CELLS:
                raise TooLarge(msg("advice.refused.too_tangled", name=name))
            cells = tables.setdefault(bent, {})
            for cell in product(*(own[key] for key in bent)):
                cells[cell] = cells.get(cell, 0) + weights[name] * value(dict(zip(bent, cell, strict=True)))
    return Gains(slopes, [Table(keys, cells) for keys, cells in tables.items()])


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
    return slopes


def _corners(ranges: Ranges) -> Iterable[Totals]:
    ends = product(*((span[0], span[-1]) for span in ranges.values()))
    return (dict(zip(ranges, corner, strict=True)) for corner in ends)
