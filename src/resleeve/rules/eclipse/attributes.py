"""The attribute definitions of the house rules, for the GURPS engine (E2–E4)."""

from typing import Any

from resleeve.core.messages import Message, msg
from resleeve.core.model import freeze
from resleeve.rules.eclipse.ego import EGO_COSTS, SENSES
from resleeve.rules.gurps.rows import AttributeDef


def attribute_label(id: str) -> Message:
    return msg(f"eclipse.attribute.{id}")


def _attribute(id: str, name: str, german: str = "", **fields: Any) -> AttributeDef:
    translations = freeze({"de": {"name": german}} if german else {})
    return AttributeDef.model_construct(id=id, name=name, translations=translations, **fields)


ATTRIBUTES = (
    _attribute("iq", "IQ", "IQ", cost=EGO_COSTS["iq"]),
    _attribute("will", "Will", "Wille", cost=EGO_COSTS["will"]),
    _attribute("per", "Per", "Wahrnehmung", cost=EGO_COSTS["per"]),
    _attribute("cha", "Cha", "Charisma", cost=EGO_COSTS["cha"]),
    _attribute("st", "ST", "ST"),
    _attribute("dx", "DX", "GE"),
    _attribute("ht", "HT", "KO"),
    _attribute("hp", "HP", "TP", kind="pool", base="$st"),
    _attribute("fp", "FP", "EP", kind="pool", base="$ht"),
    _attribute("basic_speed", "Basic Speed", kind="decimal", base="$per / 2", rules="half of Per").replace(
        translations={"de": {"name": "Grundgeschwindigkeit", "rules": "halbe Wahrnehmung"}}
    ),
    _attribute("basic_move", "Move", "Bewegung", kind="decimal", base="0"),
    _attribute("fright_check", "Fright Check", base="0"),
    *(_attribute(id, id.replace("_", " and ").capitalize(), base="$per") for id in SENSES),
)
"""The morph gives ST, DX, HT and Move. `fright_check` holds only what features add to S1's target."""
