"""The house rules as data for the GURPS engine (E2–E4)."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from resleeve.core.messages import Message, msg
from resleeve.core.model import freeze
from resleeve.rules.eclipse.ego import EGO_COSTS, PHYSICAL, SENSES
from resleeve.rules.gurps.rows import AttributeDef, Trait
from resleeve.rules.implants.special_rules import ImplantAttack


@lru_cache(maxsize=64)
def attribute_label(id: str) -> Message:
    return msg(f"eclipse.attribute.{id}")


def _attribute(id: str, name: str, **fields: Any) -> AttributeDef:
    return AttributeDef.model_construct(id=id, name=name, **fields)


def _german(name: str) -> Any:
    return freeze({"de": {"name": name}})


_NAMES = {"iq": "IQ", "will": "Will", "per": "Per", "cha": "Cha"}
_GERMAN = {
    "iq": "IQ",
    "will": "Wille",
    "per": "Wahrnehmung",
    "cha": "Charisma",
    "st": "ST",
    "dx": "GE",
    "ht": "KO",
}

ATTRIBUTES = (
    *(
        _attribute(id, _NAMES[id], cost=cost, translations=_german(_GERMAN[id]))
        for id, cost in EGO_COSTS.items()
    ),
    *(_attribute(id, id.upper(), translations=_german(_GERMAN[id])) for id in PHYSICAL),
    _attribute("hp", "HP", kind="pool", base="$st", translations=_german("TP")),
    _attribute("fp", "FP", kind="pool", base="$ht", translations=_german("EP")),
    _attribute(
        "basic_speed",
        "Basic Speed",
        kind="decimal",
        base="$per / 2",
        rules="half of Per",
        translations=freeze({"de": {"name": "Grundgeschwindigkeit", "rules": "halbe Wahrnehmung"}}),
    ),
    _attribute("basic_move", "Move", kind="decimal", base="0", translations=_german("Bewegung")),
    _attribute("fright_check", "Fright Check", base="0"),
    *(_attribute(id, id.replace("_", " and ").capitalize(), base="$per") for id in SENSES),
)
"""The morph gives ST, DX, HT and Move. `fright_check` holds only what features add to S1's target."""


@cache
def bare_hands() -> tuple[Trait, ...]:
    """What any body can attack with."""
    punch = {
        "damage": "thr-1 cr",
        "reach": "C",
        "parry": "0",
        "defaults": ["DX", "Boxing", "Brawling", "Karate"],
    }
    kick = {"damage": "thr cr", "reach": "C,1", "defaults": ["DX-2", "Brawling-2", "Karate-2"]}
    return tuple(
        Trait.model_validate({"name": name, "translations": _german(german), "weapons": [weapon]})
        for name, german, weapon in (("Punch", "Faustschlag", punch), ("Kick", "Tritt", kick))
    )


@lru_cache(maxsize=256)
def built_in(name: str, translations: Mapping[str, Mapping[str, str]], attack: ImplantAttack) -> Trait:
    """A weapon implant's Phase Six figures as a GURPS weapon. This bridge is the product's own."""
    divisor = f"({1 + attack.piercing})"
    if attack.skill == "hand_to_hand_combat":
        damage = f"thr{attack.damage:+}{divisor} {'cr' if attack.unarmed else 'cut'}"
        weapon = {"damage": damage, "reach": "C", "parry": "0", "defaults": ["DX", "Brawling", "Karate"]}
    else:
        damage = f"{max(1, attack.damage)}d{divisor} pi"
        skills = ["DX-4", "Innate Attack", "Guns" if attack.skill == "shooting" else "Throwing"]
        weapon = {"damage": damage, "range": str(max(1, attack.range)), "accuracy": "1", "defaults": skills}
    return Trait.model_validate({"name": name, "translations": translations, "weapons": [weapon]})
