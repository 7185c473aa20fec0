"""The catalogue models of spells and their modifications."""

from typing import Annotated

from pydantic import Field

from resleeve.core.hints import Advanced
from resleeve.core.model import EMPTY, Count, Map, Model, Name, Prose, Whole
from resleeve.rules.common.effects import MOST_MODIFIERS
from resleeve.rules.phasesix.entries.entry import Entry
from resleeve.rules.phasesix.entries.keys import Effects


class Healing(Model):
    """The wounds that a spell heals, as the sum of these factors."""

    area = "entries"

    base: Count = 0
    power: Count = 0
    magic_level: Count = 0
    power_times_level: Count = 0

    def amount(self, power: int, level: int) -> int:
        return self.base + self.power * power + (self.magic_level + self.power_times_level * power) * level


class Spell(Entry):
    """`category` is its origin, such as `white_magic`. `translations` may also hold `duration`."""

    cost: Count = 1
    """The spell points that it takes to learn."""
    arcana: Count = 1
    range: Count = 0
    actions: Count = 1
    power: Whole = 1
    duration: Prose = ""
    concentration: bool = False
    type: Name | None = None
    """Such as `healing`, `damage` or `illusion`."""
    variant: Name | None = None
    """Its element."""
    shape: Name | None = None
    attribute: Name | None = None
    """Rolled together with Spell Casting, where the spell names one."""
    heals: Healing | None = None
    effects: Annotated[Effects, Field(max_length=MOST_MODIFIERS // 2), Advanced()] = EMPTY
    """What it adds to its target's figures for its `duration`."""
    effects_per_power: Annotated[Effects, Field(max_length=MOST_MODIFIERS // 2), Advanced()] = EMPTY

    def modifiers(self, power: int) -> dict[str, int]:
        keys = dict.fromkeys((*self.effects, *self.effects_per_power))
        return {key: self.effects.get(key, 0) + power * self.effects_per_power.get(key, 0) for key in keys}

    def fits_version_1(self) -> bool:
        return not (self.effects or self.effects_per_power)


class SpellModification(Entry):
    """The rulebook calls these spell templates."""

    cost: Whole = 0
    changes: Map[Name, Whole] = EMPTY
    """What it adds to the spell's `power`, `arcana`, `range` and `actions`."""
    type: Name | None = None
    variant: Name | None = None
    shape: Name | None = None
