"""What a Phase Six catalogue lists. A character holds copies of these."""

from resleeve.rules.phasesix.entries.entry import Condition, Entry, Extension
from resleeve.rules.phasesix.entries.gear import Armour, Gear, Item, Protection, Weapon, WeaponModification
from resleeve.rules.phasesix.entries.people import Foe, FoeAttack, Lineage, Quirk, Template
from resleeve.rules.phasesix.entries.spells import Healing, Spell, SpellModification

__all__ = [
    "Armour",
    "Condition",
    "Entry",
    "Extension",
    "Foe",
    "FoeAttack",
    "Gear",
    "Healing",
    "Item",
    "Lineage",
    "Protection",
    "Quirk",
    "Spell",
    "SpellModification",
    "Template",
    "Weapon",
    "WeaponModification",
]
