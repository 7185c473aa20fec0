"""Computes what traits and attributes cost. A cost is exact until it is rounded once, by default up."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from resleeve.core import limits
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.core.values import ZERO, Value
from resleeve.rules.gurps.engine.numbers import adjustment, becomes, tidy
from resleeve.rules.gurps.rows import Trait, TraitModifier, active

# In percent, by the number to roll.
_SELF_CONTROL = {1: 250, 6: 200, 7: 183, 8: 167, 9: 150, 10: 133, 11: 117, 13: 83, 14: 67, 15: 50}
_FREQUENCY = {6: 50, 12: 200, 15: 300, 18: 400}
_LARGEST_DISCOUNT = -80
_STATED, _ROUNDING = msg("gurps.stated_cost"), msg("gurps.rounding")


def costs(
    traits: Iterable[Trait], multiplicative: bool = False, inherited: Sequence[TraitModifier] = ()
) -> Iterator[tuple[Trait, Value]]:
    """Every enabled trait of a tree with its cost, each container after its contents."""
    for trait in traits:
        if trait.disabled:
            continue
        modifiers = [*(one for one in active(trait.modifiers) if one.children is None), *inherited]
        inner = list(costs(trait.children or (), multiplicative, modifiers))
        yield from inner
        if trait.points is not None:
            yield trait, Value.of(trait.points, _STATED)
        elif trait.children is None:
            yield trait, _single_cost(trait, modifiers, multiplicative)
        else:
            known = {id(row): value for row, value in inner}
            parts = [(known.get(id(row), ZERO).total, row.label) for row in trait.children]
            yield trait, _container_cost(trait, parts)


def cost(trait: Trait, multiplicative: bool = False) -> Value:
    """The cost of a trait by itself.

    >>> cost(Trait(name="Ally", base_points=15, modifiers=[{"name": "Shared", "cost": "x0.33"}])).total
    5
    """
    return ZERO if trait.disabled else list(costs([trait], multiplicative))[-1][1]


def _rounded(points: Number, down: bool) -> int:
    return math.floor(tidy(points)) if down else math.ceil(tidy(points))


def _container_cost(trait: Trait, parts: list[tuple[Number, Message]]) -> Value:
    if trait.container != "alternative_abilities":
        return Value.sum(parts)
    parts.sort(key=lambda part: -part[0])
    full = max(trait.alternative_slots, 1)
    fifths = (
        (_rounded(Fraction(points, 5), trait.round_down), msg("gurps.alternative", name=name))
        for points, name in parts[full:]
    )
    return Value.sum(parts[:full]).plus_all(fifths)


def _single_cost(trait: Trait, modifiers: Sequence[TraitModifier], multiplicative: bool) -> Value:
    level = trait.level or 0
    base, leveled = trait.base_points, trait.points_per_level * level
    value = Value.of(base) if base or not leveled else ZERO
    if leveled:
        value = value.plus(leveled, msg("gurps.levels", count=level, each=trait.points_per_level))
    percents: list[tuple[Number, TraitModifier]] = []
    factors: list[tuple[Number, Message]] = []
    for modifier in modifiers:
        kind, amount = adjustment(modifier.cost)
        if not modifier.cost_ignores_level:
            amount *= max(level if modifier.level_from_trait else modifier.level, 0) or 1
        if kind == "percent":
            percents.append((amount, modifier))
        elif kind == "times":
            factors.append((amount, modifier.label))
        elif modifier.affects == "levels_only":
            leveled += amount * level
            value = value.plus(amount * level, modifier.label)
        else:
            base += amount
            value = value.plus(amount, modifier.label)
    total = base + leveled
    if percents:
        total = base * _percent_factor(
            [p for p, one in percents if one.affects != "levels_only"], multiplicative
        )
        total += leveled * _percent_factor(
            [p for p, one in percents if one.affects != "base_only"], multiplicative
        )
        named = [msg("gurps.percent", name=one.label, amount=amount) for amount, one in percents if amount]
        value = value.plus(total - value.total, msg("common.list", items=named))
    if share := _SELF_CONTROL.get(trait.self_control):
        factors.append((Fraction(share, 100), msg("gurps.self_control", roll=trait.self_control)))
    if share := _FREQUENCY.get(trait.frequency):
        factors.append((Fraction(share, 100), msg("gurps.frequency", roll=trait.frequency)))
    for factor, reason in factors:
        total *= factor
        if max(abs(total.numerator), total.denominator) > limits.AMOUNT**2:
            total = tidy(total)
        value = value.plus(total - value.total, msg("gurps.times", name=reason, factor=factor))
    return becomes(value, _rounded(total, trait.round_down), _ROUNDING)


def _percent_factor(percents: Sequence[Number], multiplicative: bool) -> Fraction:
    up, down = sum(p for p in percents if p > 0), sum(p for p in percents if p < 0)
    if multiplicative:
        return Fraction((100 + up) * (100 + max(down, _LARGEST_DISCOUNT)), 10_000)
    return Fraction(100 + max(up + down, _LARGEST_DISCOUNT), 100)


def attribute_cost(levels: Number, each: Number, discount: Number) -> int:
    points = levels * each
    if discount > 0:
        points *= Fraction(100 + max(-discount, _LARGEST_DISCOUNT), 100)
    return math.ceil(points)
