"""The catalogue models of weapons, armour and items."""

from typing import Annotated

from pydantic import AfterValidator

from resleeve.core.hints import Advanced
from resleeve.core.model import EMPTY, Count, Map, Money, Name, Whole
from resleeve.rules.common.effects import Dose
from resleeve.rules.implants.implant import Rarity
from resleeve.rules.implants.special_rules import AttackSkill, Protection
from resleeve.rules.phasesix.entries.entry import Entry
from resleeve.rules.phasesix.entries.keys import Effects, require_known_keys

MODES = ("hand_to_hand", "single_shot", "burst", "throwing")
WEAPON_FIGURES = (
    "damage",
    "piercing",
    "concealment",
    "preparation",
    "range",
    "capacity",
    "reload_actions",
    "recoil_compensation",
)
KEYWORDS = (
    "bleeding",
    "poisoned",
    "shocked",
    "burning",
    "accuracy",
    "critical_hits",
    "armour_breaker",
    "cone",
    "splash_damage",
)


class Gear(Entry):
    price: Money = 0
    weight: Money = 0
    """In kilograms."""
    rarity: Rarity = "common"
    concealment: Whole = 0


class Weapon(Gear):
    skill: AttackSkill = "hand_to_hand_combat"
    modes: tuple[Name, ...] = ()
    """Of `MODES`, or a world's own. None means the plain mode of its skill."""
    damage: Whole = 0
    """The damage potential: dice added to the attack."""
    piercing: Whole = 0
    preparation: Count = 1
    """The actions that it takes to ready."""
    range: Count = 1
    capacity: Count | None = None
    reload_actions: Count = 1
    recoil_compensation: Count = 0
    keywords: Map[Name, Whole] = EMPTY
    """Of `KEYWORDS`, such as the conditions that it causes, or a group's own."""


class WeaponModification(Gear):
    changes: Map[Name, Whole] = EMPTY
    """What it adds to the weapon's `WEAPON_FIGURES` and keywords."""


class Armour(Gear):
    """The categories `heavy_armour` and `shield` matter to the rules."""

    encumbrance: Count = 0
    protection: Map[Protection, Count] = EMPTY
    cover: Count | None = None
    """A shield's cover: the roll that stops a hit."""
    effects: Effects = EMPTY


def _with_known_keys(dose: Dose | None) -> Dose | None:
    require_known_keys(dose.modifiers if dose else {}, "modifiers")
    return dose


class Item(Gear):
    charges: Count | None = None
    effects: Effects = EMPTY
    dose: Annotated[Dose | None, Advanced(), AfterValidator(_with_known_keys)] = None
    """The effect that using it has, as with a drug."""

    def fits_version_1(self) -> bool:
        return self.dose is None
