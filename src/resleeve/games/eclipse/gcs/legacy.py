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
    "signed": "signedValue",
    "enc": "entity.currentEncumbrance",
    "has_trait": "entity.hasTrait",
    "trait_level": "entity.traitLevel",
    "advantage_level": "entity.traitLevel",
    "skill_level": "entity.skillLevel",
}
_TERM = re.compile(r""""[^"]*"|'[^']*'|[^"'(),|&!=<>+*/%^-]+(\()?|\^""")
_PLAIN = re.compile(r"\$[\w.]+|[\d.]+e?|true|false|")
_TYPE_FLAGS = ("mental", "physical", "social", "exotic", "supernatural")
_PROGRESSIONS = {
    "use_know_your_own_strength": "knowing_your_own_strength",
    "use_reduced_swing": "no_school_grognard_damage",
    "use_thrust_equals_swing_minus_2": "thrust_equals_swing_minus_2",
}
# Before attributes had definitions, each had a key of its own at the top of a sheet.
_SCORES = {"ST": "st", "DX": "dx", "IQ": "iq", "HT": "ht"}
_ADJUSTMENTS = {
    "will_adj": "will",
    "per_adj": "per",
    "speed_adj": "basic_speed",
    "move_adj": "basic_move",
    "HP_adj": "hp",
    "FP_adj": "fp",
}
_FIXED_ATTRIBUTES = {"perception": "per", "speed": "basic_speed", "move": "basic_move"}
_LIMBS = ("arm", "hand", "leg", "wing", "fin")
_FIXED_LOCATIONS = {
    **{f"{part}s": [part] for part in ("eye", *_LIMBS)},
    "feet": ["foot"],
    "torso": ["torso", "vitals"],
    "full_body": ["all"],
    "full_body_except_eyes": [*_LIMBS, "skull", "face", "neck", "torso", "vitals", "groin", "foot", "tail"],
}


def formula(text: Any) -> Any:
    """An expression of the old kind as JavaScript.

    >>> formula("floor($basic_speed) + if(has_trait(Fit), 2^2, 0)")
    'Math.floor($basic_speed) + iff(entity.hasTrait("Fit"), 2**2, 0)'
    """
    if not isinstance(text, str) or len(text) > LONGEST:
        return text
    return _TERM.sub(_term, text)


def _term(found: re.Match[str]) -> str:
    """A function gets its new name, and any other bare word was a text."""
    term = found[0].strip()
    if found[1]:
        name = term[:-1].strip()
        return found[0].replace(name, _FUNCTIONS.get(name, name))
    if term == "^":
        return "**"
    return found[0] if term[:1] in ("'", '"') or _PLAIN.fullmatch(term) else f'"{term}"'


def sheet(top: Data) -> None:
    """The top of a sheet or a template."""
    _rename(top, "advantages", "traits")
    if isinstance(settings := top.get("settings"), dict):
        top["settings"] = settings = dict(settings)
        _rename(settings, "hit_locations", "body_type")
        for flag, progression in _PROGRESSIONS.items():
            if settings.pop(flag, False):
                settings.setdefault("damage_progression", progression)
    if "attributes" in top or top.keys().isdisjoint(_SCORES):
        return
    bought = {id: top.pop(key, 0) for key, id in _ADJUSTMENTS.items()}
    for key, id in _SCORES.items():
        score = top.pop(key, 10)
        bought[id] = score - 10 if isinstance(score, int | float) else score
    top |= {key: _with_fixed_names(value) for key, value in top.items() if isinstance(value, list)}
    top["attributes"] = [
        {"attr_id": id, "adj": adj, "damage": top.pop(f"{id}_damage", 0)} for id, adj in bought.items()
    ]


def _with_fixed_names(data: Any) -> Any:
    """Such a sheet also has other names for some attributes and hit locations."""
    if isinstance(data, list):
        return [_with_fixed_names(item) for item in data]
    if not isinstance(data, dict):
        return data
    data = {key: _with_fixed_names(value) for key, value in data.items()}
    if (attribute := _FIXED_ATTRIBUTES.get(str(data.get("attribute")))) is not None:
        data["attribute"] = attribute
    if (locations := _FIXED_LOCATIONS.get(str(data.get("location")))) is not None:
        data["locations"] = locations
    return data


def _rename(data: Data, old: str, new: str) -> None:
    if old in data:
        value = data.pop(old)
        data[new] = data.get(new) or value


def _add_tags(data: Data, more: Any) -> None:
    tags = data.get("tags", [])
    if isinstance(tags, list) and isinstance(more, list) and more:
        parts = (part.strip() for tag in (*tags, *more) for part in str(tag).split("/"))
        data["tags"] = list(dict.fromkeys(parts))


def _as_key(data: Data, *keys: str) -> None:
    """GCS reads a choice in any letter case."""
    for key in keys:
        if isinstance(data.get(key), str):
            data[key] = data[key].strip().lower().replace(" ", "_")


def _row(data: Data) -> None:
    data.pop("open", None)
    _rename(data, "notes", "local_notes")
    _add_tags(data, data.pop("categories", None))


def _trait(data: Data) -> None:
    _row(data)
    _add_tags(data, [flag.title() for flag in _TYPE_FLAGS if data.pop(flag, False)])
    _as_key(data, "container_type", "cr_adj")
    if data.get("container_type") == "race":
        data["container_type"] = "ancestry"
    if data.get("cr_adj") == "none":
        del data["cr_adj"]
    levels = data.get("levels")
    if isinstance(levels, str) and re.fullmatch(r"-[\d.]+|[0.]*", levels.strip()):
        data["levels"] = 0
    if data.get("can_level") or data.get("levels") or data.get("points_per_level"):
        _leveled_weapons(data)


def _leveled_weapons(data: Data) -> None:
    if isinstance(data.get("weapons"), list):
        data["weapons"] = [_per_level(weapon) for weapon in data["weapons"]]


def _per_level(weapon: Any) -> Any:
    """Before weapons had a sub-version, a levelled row's dice counted once for each level."""
    damage = weapon.get("damage") if isinstance(weapon, dict) and not weapon.get("sv") else None
    if not isinstance(damage, dict) or "base_leveled" in damage:
        return weapon
    damage = dict(damage)
    _rename(damage, "base", "base_leveled")
    return {**weapon, "damage": damage}


def _trait_modifier(data: Data) -> None:
    _row(data)
    _as_key(data, "affects", "cost_type")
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
    if data.get("level"):
        _leveled_weapons(data)


def _feature(data: Data) -> None:
    _rename(data, "category", "tags")
    _rename(data, "is_percent", "percent")
    if location := data.pop("location", None):
        data.setdefault("locations", [location])
    if isinstance(data.get("locations"), list):
        data["locations"] = [one.lower() if isinstance(one, str) else one for one in data["locations"]]
    if data.get("limitation") == "none":
        del data["limitation"]
    if str(data.get("type")).startswith("weapon_"):
        _rename(data, "per_level", "per_die")


def _prereq(data: Data) -> None:
    if data.get("type") == "advantage_prereq":
        data["type"] = "trait_prereq"


def _default(data: Data) -> None:
    if str(data.get("type")).lower() == "base10":
        data["type"] = "10"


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


UPGRADES: Mapping[str, Callable[[Data], None]] = {
    "trait": _trait,
    "trait_modifier": _trait_modifier,
    "skill": _skill,
    "spell": _skill,
    "equipment": _equipment,
    "equipment_modifier": _row,
    "feature": _feature,
    "prereq": _prereq,
    "default": _default,
    "damage": _damage,
    "attribute": _attribute,
    "threshold": _threshold,
}
