"""The stored models of GURPS. As in GCS, a row is one trait, skill, piece of equipment or modifier."""

from resleeve.rules.gurps.rows.attribute import AttributeDef, Threshold
from resleeve.rules.gurps.rows.criteria import Bound, Match
from resleeve.rules.gurps.rows.default import Default
from resleeve.rules.gurps.rows.equipment import Equipment, EquipmentModifier
from resleeve.rules.gurps.rows.feature import Feature, Prereq
from resleeve.rules.gurps.rows.row import Row, active, walk
from resleeve.rules.gurps.rows.skill import Difficulty, Skill
from resleeve.rules.gurps.rows.trait import Trait, TraitModifier
from resleeve.rules.gurps.rows.weapon import Damage, Weapon

__all__ = [
    "AttributeDef",
    "Bound",
    "Damage",
    "Default",
    "Difficulty",
    "Equipment",
    "EquipmentModifier",
    "Feature",
    "Match",
    "Prereq",
    "Row",
    "Skill",
    "Threshold",
    "Trait",
    "TraitModifier",
    "Weapon",
    "active",
    "walk",
]
