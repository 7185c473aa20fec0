"""Computes the weight and price of equipment, with its modifiers and contents."""

from collections.abc import Iterator
from fractions import Fraction
from typing import get_args

from resleeve.core.model import Number
from resleeve.rules.gurps.engine.numbers import adjustment, first_number, pounds_in, tidy
from resleeve.rules.gurps.rows import Equipment, EquipmentModifier, active
from resleeve.rules.gurps.rows.equipment import Stage

_LOWEST_FACTOR = Fraction(-4, 5)


def _modifiers(item: Equipment) -> Iterator[EquipmentModifier]:
    return (one for one in active(item.modifiers) if one.children is None)


def unit_weight(item: Equipment) -> Number:
    """The weight of one item in pounds, with its modifiers and without its contents."""
    weight = item.weight
    for stage in get_args(Stage):
        added: Number = 0
        for modifier in _modifiers(item):
            if modifier.weight_stage != stage:
                continue
            kind, amount = adjustment(modifier.weight)
            amount *= (max(item.level, 0) or 1) if modifier.weight_per_level else 1
            if kind == "times":
                weight = tidy(weight * amount)
            elif kind == "percent":
                added += item.weight * Fraction(amount, 100)
            else:
                added += amount * pounds_in(modifier.weight)
        weight += added
    return tidy(weight) if weight > 0 else 0


def unit_price(item: Equipment) -> Number:
    """The price of one item, with its modifiers and without its contents."""
    price = item.price
    for stage in get_args(Stage):
        before = price
        added: Number = 0
        factor: Number = 0
        for modifier in _modifiers(item):
            if modifier.cost_stage != stage:
                continue
            kind, amount = adjustment(modifier.cost)
            amount *= (max(item.level, 0) or 1) if modifier.cost_per_level else 1
            amount *= max(item.weight, unit_weight(item), 1) if modifier.cost_per_pound else 1
            if stage == "base" or kind == "factor":
                factor += amount - (kind == "times")
            elif kind == "times":
                price = tidy(price * amount)
            else:
                added += before * Fraction(amount, 100) if kind == "percent" else amount
        price = (price + added) * (1 + max(factor, _LOWEST_FACTOR))
    return tidy(max(price, 0))


def total_price(item: Equipment) -> Number:
    """The price of the whole quantity, with contents."""
    return tidy((unit_price(item) + sum(map(total_price, item.children or ()))) * item.quantity)


def total_weight(item: Equipment, for_skills: bool = False) -> Number:
    """The weight of the whole quantity, with contents. `for_skills` skips what does not hinder skills."""
    weightless = for_skills and item.weightless_for_skills and item.equipped
    own = 0 if weightless else unit_weight(item)
    return tidy((own + contained_weight(item, for_skills)) * item.quantity)


def contained_weight(item: Equipment, for_skills: bool = False) -> Number:
    if not item.children:
        return 0
    weight = sum(total_weight(child, for_skills) for child in item.children)
    features = (*item.features, *(feature for one in _modifiers(item) for feature in one.features))
    reductions = [
        feature.reduction.strip()
        for feature in features
        if feature.type == "contained_weight_reduction" and (item.switched_on or not feature.switchable)
    ]
    share = sum(first_number(text) for text in reductions if text.endswith("%"))
    fixed = sum(first_number(text) * pounds_in(text) for text in reductions if not text.endswith("%"))
    left = tidy(weight * Fraction(100 - min(share, 100), 100) - fixed)
    return max(left, 0)
