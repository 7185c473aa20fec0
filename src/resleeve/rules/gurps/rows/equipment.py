"""Gear, with the modifiers that change its price and weight."""

from typing import Literal

from resleeve.core.model import Count, Exact, Money, Prose
from resleeve.rules.gurps.rows.feature import Feature, Prereq
from resleeve.rules.gurps.rows.row import Row
from resleeve.rules.gurps.rows.weapon import Weapon

Stage = Literal["original", "base", "final_base", "final"]


class EquipmentModifier(Row):
    cost: Prose = ""
    """`+20`, `+10%`, `x2` or `+1 CF`."""
    cost_stage: Stage = "original"
    cost_per_level: bool = False
    cost_per_pound: bool = False
    weight: Prose = ""
    """`+1 lb`, `+10%`, `x2/3` or `x50%`."""
    weight_stage: Stage = "original"
    weight_per_level: bool = False
    disabled: bool = False
    features: tuple[Feature, ...] = ()
    children: tuple["EquipmentModifier", ...] | None = None

    @property
    def enabled(self) -> bool:
        return not self.disabled


class Equipment(Row):
    quantity: Money = 1
    equipped: bool = True
    """Worn or at hand: only then do its features and weapons count."""
    carried: bool = True
    """What is left at home weighs nothing and does nothing."""
    price: Exact = 0
    """Of one, before modifiers."""
    weight: Exact = 0
    """Of one, in pounds, before modifiers."""
    weightless_for_skills: bool = False
    level: Exact = 0
    rated_strength: Exact = 0
    tech_level: Prose = ""
    legality_class: Prose = ""
    uses: Count = 0
    max_uses: Count = 0
    modifiers: tuple[EquipmentModifier, ...] = ()
    features: tuple[Feature, ...] = ()
    prereqs: Prereq | None = None
    weapons: tuple[Weapon, ...] = ()
    children: tuple["Equipment", ...] | None = None

    @property
    def enabled(self) -> bool:
        return self.equipped and self.carried and self.quantity > 0
