"""Advantages, disadvantages, perks and quirks, with their enhancements and limitations."""

from typing import Literal

from resleeve.core.model import Count, Exact, Prose
from resleeve.rules.gurps.rows.feature import Feature, Prereq
from resleeve.rules.gurps.rows.row import Row
from resleeve.rules.gurps.rows.weapon import Weapon


class TraitModifier(Row):
    cost: Prose = ""
    """`+20%`, `x2`, `x1/3`, or points such as `-5`."""
    level: Exact = 0
    level_from_trait: bool = False
    cost_ignores_level: bool = False
    affects: Literal["total", "base_only", "levels_only"] = "total"
    disabled: bool = False
    features: tuple[Feature, ...] = ()
    children: tuple["TraitModifier", ...] | None = None

    @property
    def enabled(self) -> bool:
        return not self.disabled


class Trait(Row):
    level: Exact | None = None
    """Nothing for a trait that has no levels."""
    points: Exact | None = None
    """The whole cost, as stated. Without it the cost is worked out from the fields below."""
    base_points: Exact = 0
    points_per_level: Exact = 0
    round_down: bool = False
    self_control: Count = 0
    """The number to roll against; 0 for no roll, 1 for no chance to resist."""
    self_control_effect: Prose = ""
    """Such as `reaction_penalty` or `fright_check_penalty`."""
    frequency: Count = 0
    """The number of a roll for frequency of appearance; 18 for constantly."""
    disabled: bool = False
    modifiers: tuple[TraitModifier, ...] = ()
    features: tuple[Feature, ...] = ()
    prereqs: Prereq | None = None
    weapons: tuple[Weapon, ...] = ()
    container: Literal["group", "alternative_abilities", "ancestry", "attributes", "meta_trait"] = "group"
    alternative_slots: Count = 1
    """How many alternative abilities can be in use at once, and so cost in full."""
    children: tuple["Trait", ...] | None = None

    @property
    def enabled(self) -> bool:
        return not self.disabled
