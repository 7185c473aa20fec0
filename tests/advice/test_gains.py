from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resleeve.advice.loadout.gains import TIER, gains

SHAPES = {
    "a sum": lambda a, b, c, tier: a + 2 * b - tier,
    "half of two": lambda a, b, c, tier: (a + b + 1) // 2 + c,
    "a floor under a sum": lambda a, b, c, tier: max(0, 3 + a + b + c - 2 * tier),
    "the better default": lambda a, b, c, tier: max(min(a, 4) - 1, b - 2) + c,
    "a cap": lambda a, b, c, tier: min(5, a + b),
}
spans = st.builds(range, st.integers(-4, 0), st.integers(1, 8))


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
@settings(max_examples=20)
@given(a=spans, b=spans, c=spans, tiers=st.integers(1, 4))
def test_slopes_and_tables_give_the_value_at_every_point(shape, a, b, c, tiers):
    ranges = {"a": a, "b": b, "c": c, TIER: range(tiers)}
    found = gains(lambda totals: {"value": shape(*(totals[key] for key in ranges))}, {"value": 3}, ranges)

    def along(factors, totals):
        return sum(factor * totals[key] for key, factor in factors.items())

    def gap(point):
        totals = dict(zip(ranges, point, strict=True))
        cells = (t.cells[tuple(along(axis, totals) for axis in t.axes)] for t in found.tables)
        return 3 * shape(*point) - along(found.slopes, totals) - sum(cells)

    assert len({gap(point) for point in product(*ranges.values())}) == 1
