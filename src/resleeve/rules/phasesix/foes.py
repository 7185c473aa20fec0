"""Turns a catalogue's foe into a character that the GM can play."""

from resleeve.core import limits
from resleeve.core.model import Named
from resleeve.core.validation import validate
from resleeve.rules.common.character import free_id
from resleeve.rules.common.ids import slug
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.entries import Foe, FoeAttack
from resleeve.rules.phasesix.entries.keys import PERSONA

MELEE_REACH = 2


def _weapon(foe: Foe, attack: FoeAttack, id: str) -> dict[str, object]:
    """A foe's attack as a weapon. Its dice are the whole pool, so the foe's skill is taken off them."""
    ranged = attack.range > MELEE_REACH
    damage = attack.dice - (foe.dexterity if ranged else foe.strength)
    return {
        **attack.model_dump(include=set(Named.model_fields)),
        "id": id,
        "skill": "shooting" if ranged else "hand_to_hand_combat",
        "damage": max(-limits.FIGURE, min(damage, limits.FIGURE)),
        "piercing": attack.piercing,
        "range": attack.range,
        "preparation": 0,
        "recoil_compensation": 2,
        "keywords": attack.conditions,
    }


def foe_character(foe: Foe, name: str | None = None) -> PhaseSixCharacter:
    """The foe as a character. Its Strength, Dexterity and Mind each set several attributes."""
    ids: list[str] = []
    for attack in foe.attacks:
        ids.append(free_id(slug(attack.name), ["unarmed", *ids]))
    lineage = foe.model_dump(include={"id", "name", "rules", "description", "translations"})
    data = {
        "ruleset": "phasesix",
        "name": name or foe.name,
        "reputation": 0,
        "lineage": lineage,
        "attributes": {
            **dict.fromkeys(PERSONA, foe.mind),
            **dict.fromkeys(("strength", "endurance", "resistance"), foe.strength),
            **dict.fromkeys(("deftness", "quickness"), foe.dexterity),
        },
        "figures": {"max_health": max(1, foe.health), "protection": foe.protection},
        "overrides": {"walk": foe.movement},
        "weapons": [_weapon(foe, attack, id) for attack, id in zip(foe.attacks, ids, strict=True)],
        "resistances": foe.resistances,
        "weaknesses": foe.weaknesses,
    }
    return validate(PhaseSixCharacter, data)
