"""Attribute definitions. They are data, so that standard GURPS and house rules share one engine."""

from typing import Literal

from resleeve.core.model import Exact, Name, Named, Prose
from resleeve.rules.gurps.rows.row import Part


class Threshold(Part):
    """A state that a pool is in at `value` and below."""

    state: Prose = ""
    value: Prose = "0"
    effects: tuple[Prose, ...] = ()
    """Of `halve_move`, `halve_dodge` and `halve_st`."""


class AttributeDef(Named, Part):
    id: Name
    kind: Literal["integer", "decimal", "pool", "separator"] = "integer"
    base: Prose = "10"
    """An expression, such as `($dx + $ht) / 4`."""
    cost: Exact = 0
    """Points a level."""
    size_discount: Exact = 0
    """Percent off for each level of Size Modifier."""
    thresholds: tuple[Threshold, ...] = ()
    """From the worst state to the best."""
