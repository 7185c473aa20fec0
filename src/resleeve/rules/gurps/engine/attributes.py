"""Computes attributes from their definitions, and runs the formulas in those."""

import math
from collections.abc import Callable
from contextlib import suppress

from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.core.values import ZERO, Value
from resleeve.rules.gurps.engine.costs import attribute_cost
from resleeve.rules.gurps.engine.features import Features
from resleeve.rules.gurps.engine.numbers import becomes
from resleeve.rules.gurps.rows import AttributeDef, Threshold
from resleeve.rules.gurps.script import Unrunnable, compiled, evaluate

_BOUGHT, _BASE, _ROUNDING = msg("gurps.bought"), msg("common.base"), msg("gurps.rounding")
_DEEPEST = 50
_STATES = ""
"""Marks in `_computing` that the thresholds are being computed. They can ask for the encumbrance."""


class _Absent(Exception):
    """A formula needs an attribute that this character does not have."""


class Attributes:
    """The attribute values of one character. It is also the `Scope` in which their formulas run."""

    def __init__(self, features: Features, ask: Callable[..., Number | bool]) -> None:
        self.features, self.build, self.ask = features, features.build, ask
        self.definitions = {one.id: one for one in self.build.attributes if one.kind != "separator"}
        self.unrunnable: dict[str, None] = {}
        self._values: dict[str, Value | None] = {}
        self._computing: set[str] = set()

    def value(self, key: str) -> Value | None:
        """An attribute's full value, or `None` if the character does not have it."""
        if key in self._values:
            return self._values[key]
        if key not in self.definitions:
            return None
        if key in self._computing:
            return ZERO
        self._computing.add(key)
        try:
            value = self._values[key] = self._compute(key)
        finally:
            self._computing.discard(key)
        return value

    def current(self, key: str) -> Number | None:
        """An attribute's value less what is spent of it."""
        if (value := self.value(key)) is None:
            return None
        return value.total - self.build.spent.get(key, 0)

    def label(self, key: str) -> Message:
        return self.definitions[key].label if key in self.definitions else msg("common.base")

    def _compute(self, key: str) -> Value | None:
        definition, build = self.definitions[key], self.build
        value = build.given[key] if key in build.given else self._base(definition)
        if value is None:
            return None
        value = value.plus(build.bought.get(key, 0), _BOUGHT)
        if (bonus := self.features.bonus(key)).terms:
            value = value.plus_all(bonus.terms)
            if definition.kind != "decimal":
                value = value.plus(math.floor(bonus.total) - bonus.total, _ROUNDING)
        if not isinstance(value.total, int):
            total = value.total if definition.kind == "decimal" else math.floor(value.total)
            value = becomes(value, total, _ROUNDING)
        return value.overridden(build.overrides, key)

    def _base(self, definition: AttributeDef) -> Value | None:
        if (formula := definition.base) in ("0", "10"):
            return Value.of(int(formula))
        source = formula[1:] if formula[:1] == "$" and len(self._computing) < _DEEPEST else ""
        if source in self.definitions and source not in self._computing:
            same = self.value(source)
            return same and Value.of(same.total, self.label(source))
        try:
            base = self._run(formula, definition)
        except _Absent:
            return None
        return Value.of(base, definition.text("rules") if definition.rules else _BASE)

    def _run(self, formula: str, definition: AttributeDef) -> Number:
        self.features.spend(len(formula) // 4)
        try:
            return evaluate(compiled(formula), self)
        except Unrunnable:
            self.unrunnable[definition.id] = None
            return 0

    def points(self, key: str) -> int:
        """The points paid for an attribute, after discounts."""
        definition, features = self.definitions[key], self.features
        if not (levels := self.build.bought.get(key, 0)):
            return 0
        discount = max(sum(one.feature.amount for one in features.bonuses.of("cost_reduction", key)), 0)
        if key != "hp" or self.build.damage_progression != "knowing_your_own_strength":
            discount += max(features.size, 0) * definition.size_discount
        return attribute_cost(levels, definition.cost, discount)

    def state(self, key: str) -> Threshold | None:
        """The threshold that a pool is at."""
        definition, current = self.definitions[key], self.current(key)
        with suppress(_Absent):
            for threshold in definition.thresholds:
                if current is not None and current <= self._run(threshold.value, definition):
                    return threshold
        return None

    def states(self) -> list[Threshold]:
        """The thresholds that all pools are at."""
        if _STATES in self._computing:
            return []
        pools = [
            key for key, one in self.definitions.items() if one.thresholds and key not in self._computing
        ]
        self._computing.add(_STATES)
        try:
            return [state for key in pools if (state := self.state(key))]
        finally:
            self._computing.discard(_STATES)

    def variable(self, name: str, current: bool) -> Number:
        if name == "sm":
            return self.features.size
        if name not in self.definitions or name in self._computing or len(self._computing) > _DEEPEST:
            raise Unrunnable
        if (value := self.value(name)) is None:
            raise _Absent
        return value.total - (self.build.spent.get(name, 0) if current else 0)
