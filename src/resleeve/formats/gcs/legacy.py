"""Brings the parts of data versions 2 to 4 into the shape of version 5. Each step changes a copy in place."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from resleeve.rules.gurps.script.grammar import LONGEST

Data = dict[str, Any]

_FUNCTIONS = {
    **{name: f"Math.{name}" for name in ("abs", "cbrt", "ceil", "exp", "exp2", "floor", "log", "log10")},
    **{name: f"Math.{name}" for name in ("log1p", "max", "min", "round", "sqrt")},
    "if": "iff",
    "enc": "entity.currentEncumbrance",
    "has_trait": "entity.hasTrait",
    "trait_level": "entity.traitLevel",
    "advantage_level": "entity.traitLevel",
    "skill_level": "entity.skillLevel",
}
_CALL = re.compile(r"""("[^"]*"|'[^']*')|(?<![.\w$])(\w+)(?=\s*\()|\^""")
_BARE_NAME = re.compile(
    r"""\b(has_trait|trait_level|advantage_level|skill_level)\(\s*([^"'(),\s][^"'(),]*)"""
)
_TYPE_FLAGS = ("mental", "physical", "social", "exotic", "supernatural")


def formula(text: Any) -> Any:
    """An expression of the old kind as JavaScript.

    >>> formula("floor($basic_speed) + if(has_trait(Fit), 2^2, 0)")
    'Math.floor($basic_speed) + iff(entity.hasTrait("Fit"), 2**2, 0)'
    """
    if not isinstance(text, str) or len(text) > LONGEST:
        return text
    quoted = _BARE_NAME.sub(lambda call: f'{call[1]}("{call[2].strip()}"', text)
    return _CALL.sub(lambda found: "**" if found[0] == "^" else _FUNCTIONS.get(found[0], found[0]), quoted)


def _rename(data: Data, old: str, new: str) -> None:
    if old in data:
        value = data.pop(old)
        data[new] = data.get(new) or value


def _add_tags(data: Data, more: Any) -> None:
    tags = data.get("tags", [])
    if isinstance(tags, list) and isinstance(more, list) and more:
        parts = (part.strip() for tag in (*tags, *more) for part in str(tag).split("/"))
        data["tags"] = list(dict.fromkeys(parts))


def _row(data: Data) -> None:
    data.pop("open", None)
    _rename(data, "notes", "local_notes")
    _add_tags(data, data.pop("categories", None))


def _trait(data: Data) -> None:
    _row(data)
    _add_tags(data, [flag.title() for flag in _TYPE_FLAGS if data.pop(flag, False)])
    if data.get("container_type") == "race":
        data["container_type"] = "ancestry"
    if data.get("cr_adj") == "none":
        del data["cr_adj"]
    leveled = (
        data.get("can_level") or data.get("levels") not in (None, 0, "0") or data.get("points_per_level")
    )
    if leveled and isinstance(data.get("weapons"), list):
        data["weapons"] = [_per_level(weapon) for weapon in data["weapons"]]


def _per_level(weapon: Any) -> Any:
    """Before weapons had a sub-version, a levelled trait's dice counted once for each level."""
    damage = weapon.get("damage") if isinstance(weapon, dict) and not weapon.get("sv") else None
    if not isinstance(damage, dict) or "base_leveled" in damage:
        return weapon
    damage = dict(damage)
    _rename(damage, "base", "base_leveled")
    return {**weapon, "damage": damage}


def _trait_modifier(data: Data) -> None:
    _row(data)
    cost, kind = data.pop("cost", 0), data.pop("cost_type", "")
    if cost and not data.get("cost_adj"):
        data["cost_adj"] = {"points": "{}", "multiplier": "x{}"}.get(str(kind), "{}%").format(cost)


def _skill(data: Data) -> None:
    _row(data)
    if isinstance(data.get("college"), str):
        data["college"] = [college.strip() for college in data["college"].split("/")]


def _equipment(data: Data) -> None:
    _row(data)
    _rename(data, "value", "base_value")
    _rename(data, "weight", "base_weight")


def _feature(data: Data) -> None:
    _rename(data, "category", "tags")
    _rename(data, "is_percent", "percent")
    if "location" in data:
        location = data.pop("location")
        data.setdefault("locations", [location])
    if data.get("limitation") == "none":
        del data["limitation"]
    if str(data.get("type")).startswith("weapon_"):
        _rename(data, "per_level", "per_die")


def _prereq(data: Data) -> None:
    if data.get("type") == "advantage_prereq":
        data["type"] = "trait_prereq"


def _damage(data: Data) -> None:
    if data.get("st") in ("thr_leveled", "sw_leveled"):
        data |= {"st": data["st"].removesuffix("_leveled"), "leveled": True}


def _attribute(data: Data) -> None:
    if "attribute_base" in data:
        data["attribute_base"] = formula(data["attribute_base"])
        _rename(data, "attribute_base", "base")


def _threshold(data: Data) -> None:
    if "expression" in data:
        data.setdefault("value", formula(data.pop("expression")))
    if "multiplier" in data or "divisor" in data:
        times, by, plus = data.pop("multiplier", 0), data.pop("divisor", 1) or 1, data.pop("addition", 0)
        data.setdefault("value", f"Math.round($self * {times} / {by} + {plus})")


STEPS: Mapping[str, Callable[[Data], None]] = {
    "trait": _trait,
    "trait_modifier": _trait_modifier,
    "skill": _skill,
    "spell": _skill,
    "equipment": _equipment,
    "equipment_modifier": _row,
    "feature": _feature,
    "prereq": _prereq,
    "damage": _damage,
    "attribute": _attribute,
    "threshold": _threshold,
}
