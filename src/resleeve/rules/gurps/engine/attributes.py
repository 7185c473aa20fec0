"""Attributes from their definitions, and the formulas in those."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.core.values import Value
from resleeve.rules.gurps.engine.costs import attribute_cost
from resleeve.rules.gurps.engine.numbers import becomes
from resleeve.rules.gurps.rows import AttributeDef, Threshold
from resleeve.rules.gurps.script import Unrunnable, compiled, evaluate
from resleeve.rules.gurps.script.runtime import Result

if TYPE_CHECKING:
    from resleeve.rules.gurps.engine.figures import Figures

_BOUGHT, _BASE, _ROUNDING = msg("gurps.bought"), msg("common.base"), msg("gurps.rounding")
_CONSTANTS = {"0": Value.of(0), "10": Value.of(10)}
_DEEPEST = 50
_STATES = ""
"""Among the attributes being worked out, this stands for the thresholds, which can ask about the load."""


class _Absent(Exception):
    """A formula needs an attribute that this character does not have."""


class Attributes:
    def __init__(self, figures: "Figures") -> None:
        self.figures, self.build = figures, figures.build
        self.definitions = {one.id: one for one in self.build.attributes if one.kind != "separator"}
        self.unrunnable: dict[str, None] = {}
        self._values: dict[str, Value | None] = {}
        self._open: set[str] = set()

    def value(self, key: str) -> Value | None:
        if key in self._values:
            return self._values[key]
        if key not in self.definitions:
            return None
        if key in self._open:
            return Value(0, ())
        self._open.add(key)
        try:
            value = self._values[key] = self._compute(key)
        finally:
            self._open.discard(key)
        return value

    def current(self, key: str) -> Number | None:
        if (value := self._values.get(key) or self.value(key)) is None:
            return None
        return value.total - self.build.spent[key] if key in self.build.spent else value.total

    def label(self, key: str) -> Message:
        return self.definitions[key].label if key in self.definitions else msg("common.base")

    def _compute(self, key: str) -> Value | None:
        definition, build = self.definitions[key], self.build
        value = build.given[key] if key in build.given else self._base(definition)
        if value is None:
            return None
        if key in build.bought:
            value = value.plus(build.bought[key], _BOUGHT)
        if (bonus := self.figures.bonus(key)).terms:
            value = value.plus_all(bonus.terms)
            if definition.kind != "decimal":
                value = value.plus(math.floor(bonus.total) - bonus.total, _ROUNDING)
        if not isinstance(value.total, int):
            total = value.total if definition.kind == "decimal" else math.floor(value.total)
            value = becomes(value, total, _ROUNDING)
        return value.overridden(build.overrides, key) if build.overrides else value

    def _base(self, definition: AttributeDef) -> Value | None:
        formula = definition.base
        if formula in _CONSTANTS:
            return _CONSTANTS[formula]
        source = formula[1:] if formula[:1] == "$" and len(self._open) < _DEEPEST else ""
        if source in self.definitions and source not in self._open:
            same = self.value(source)
            return same and Value.of(same.total, self.label(source))
        try:
            base = self._run(formula, definition)
        except _Absent:
            return None
        return Value.of(base, definition.text("rules") if definition.rules else _BASE)

    def _run(self, formula: str, definition: AttributeDef) -> Number:
        self.figures.spend(len(formula) // 4)
        try:
            return evaluate(compiled(formula), self)
        except Unrunnable:
            self.unrunnable[definition.id] = None
            return 0

    def points(self, key: str) -> int:
        definition, figures = self.definitions[key], self.figures
        if not (levels := self.build.bought.get(key, 0)):
            return 0
        discount = max(sum(one.feature.amount for one in figures.bonuses.of("cost_reduction", key)), 0)
        if key != "hp" or self.build.damage_progression != "knowing_your_own_strength":
            discount += max(figures.size, 0) * definition.size_discount
        return attribute_cost(levels, definition.cost, discount)

    def state(self, key: str) -> Threshold | None:
        """The threshold that a pool is at."""
        definition, current = self.definitions[key], self.current(key)
        try:
            reached = (one for one in definition.thresholds if self._reached(current, one, definition))
            return next(reached, None)
        except _Absent:
            return None

    def _reached(self, current: Number | None, threshold: Threshold, definition: AttributeDef) -> bool:
        return current is not None and current <= self._run(threshold.value, definition)

    def states(self) -> list[Threshold]:
        if _STATES in self._open:
            return []
        pools = [key for key, one in self.definitions.items() if one.thresholds and key not in self._open]
        self._open.add(_STATES)
        try:
            return [state for key in pools if (state := self.state(key))]
        finally:
            self._open.discard(_STATES)

    def variable(self, name: str, current: bool) -> Number:
        if name == "sm":
            return self.figures.size
        if name not in self.definitions or name in self._open or len(self._open) > _DEEPEST:
            raise Unrunnable
        if (value := self.value(name)) is None:
            raise _Absent
        return value.total - (self.build.spent.get(name, 0) if current else 0)

    def ask(self, question: str, *arguments: Result) -> Number | bool:
        figures = self.figures
        first, second, third = (*arguments, "", "", "")[:3]
        name = str(first).strip()
        match question.rpartition(".")[2]:
            case "hasTrait":
                return figures.has_trait(name)
            case "traitLevel":
                leveled = [one for one in figures.traits_named(name) if one.level is not None]
                return sum(map(figures.level_of, leveled)) if leveled else -1
            case "skillLevel":
                return figures.skill_table.for_script(name, str(second).strip(), bool(third))
            case "currentEncumbrance":
                level = figures.encumbrance_for_skills if first else figures.encumbrance
                return 1 - Fraction(level, 5) if second else level
            case "sizeModifier":
                return figures.size
            case "weightInPounds":
                return self.build.body_weight
            case "level":
                return figures.encumbrance
            case "levelForSkills":
                return figures.encumbrance_for_skills
            case "moveFactor":
                return 1 - Fraction(figures.encumbrance, 5)
            case "basicLift":
                return figures.basic_lift
            case "weightCarried":
                return figures.carried_weight
        return question == "entity.exists"
