"""The built-in skills and traits. A file can give them by name alone, in English or German."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from resleeve.core.model import EMPTY, Number, freeze
from resleeve.rules.common.ids import slug
from resleeve.rules.gurps.rows import Default, Match, Skill, Trait
from resleeve.rules.gurps.rows.default import split_name

Entry = Mapping[str, Any]

FRIGHT_TRAITS = {"Fearlessness": 1, "Fearfulness": -1, "Combat Reflexes": 2, "Combat Paralysis": -2}
"""What each level adds to a Fright Check (S1)."""
INFLUENCE = ("Diplomacy", "Fast-Talk", "Intimidation", "Savoir-Faire", "Sex Appeal", "Streetwise")
NEED_A_DETAIL = ("Delusion", "Obsession", "Phobia", "Quirk")
"""The traits that need a subject, as `Phobia (Heights)` does. A character can have several of each."""
STEADY_HAND = ("Explosives", "Surgery")
CHARISMATIC = ("Fortune-Telling", "Leadership", "Panhandling", "Public Speaking")
"""The skills that the Charisma advantage raises."""


@cache
def entries(kind: str) -> tuple[Entry, ...]:
    """The raw entries of `skills` or `traits`."""
    return tuple(json.loads((Path(__file__).with_name("data") / f"{kind}.json").read_bytes()))


@cache
def _by_name(kind: str) -> Mapping[str, Entry]:
    return {entry[key].casefold(): entry for key in ("de", "name") for entry in entries(kind)}


def _entry(kind: str, name: str) -> tuple[Entry | None, str]:
    """The entry with this name, and the rest of the name in brackets, if there is one."""
    if found := _by_name(kind).get(name.casefold()):
        return found, ""
    base, detail = split_name(name)
    return _by_name(kind).get(base.casefold().partition("/tl")[0]), f" ({detail})" if detail else ""


def _names(entry: Entry, brackets: str) -> dict[str, Any]:
    return {
        "name": entry["name"] + brackets,
        "translations": freeze({"de": {"name": entry["de"] + brackets}}),
    }


def english_name(skill: str) -> str:
    """A skill's English name, without its specialisation."""
    entry, _ = _entry("skills", skill)
    return str(entry["name"]) if entry else split_name(skill)[0]


def _default(source: str, modifier: int) -> Default:
    if source.islower():
        return Default.model_construct(type=source, modifier=modifier)
    return Default.model_construct(name=Match.model_construct(text=source), modifier=modifier)


@lru_cache(maxsize=1024)
def known_skill(name: str) -> Skill | None:
    """The built-in skill of that name, with its defaults and no points.

    >>> known_skill("Gassenwissen").attribute
    'cha'
    """
    entry, brackets = _entry("skills", name)
    if entry is None:
        return None
    return Skill.model_construct(
        **_names(entry, brackets),
        id=slug(entry["name"] + brackets),
        attribute=entry["attribute"],
        difficulty=entry["difficulty"],
        defaults=tuple(_default(*default) for default in entry["defaults"].items()),
    )


@lru_cache(maxsize=1024)
def known_trait(name: str) -> Trait | None:
    """The built-in trait of that name, at its first level."""
    entry, brackets = _entry("traits", name)
    if entry is None:
        return None
    cost = {"level": 1, "points_per_level": entry["points"]}
    return Trait.model_construct(
        **_names(entry, brackets),
        **(cost if entry.get("levelled") else {"base_points": entry["points"]}),
        id=slug(entry["name"] + brackets),
        tags=(
            "Physical" if entry["holder"] == "morph" else "Mental",
            "Advantage" if entry["points"] > 0 else "Quirk" if entry["points"] == -1 else "Disadvantage",
        ),
        self_control=entry.get("self_control", 0),
    )


def known_skills() -> tuple[Skill, ...]:
    """All built-in skills, as catalogue entries."""
    return tuple(filter(None, (known_skill(entry["name"]) for entry in entries("skills"))))


def known_traits() -> tuple[Trait, ...]:
    return tuple(filter(None, (known_trait(entry["name"]) for entry in entries("traits"))))


_SHORTHAND = {"name", "id", "points", "translations"}


def completed_skill(skill: Skill) -> Skill:
    """The skill with its missing fields from the built-in one. With points it gets no defaults (G2)."""
    if skill.model_fields_set <= _SHORTHAND:
        return _from_shorthand(skill.name, skill.id, skill.points, skill.translations or None)
    return _completed(skill)


@lru_cache(maxsize=4096)
def _from_shorthand(name: str, id: str, points: Number, translations: Any) -> Skill:
    """Cached: most skills have only these fields, and completing them doubles the time of a roll."""
    return _completed(
        Skill.model_construct(name=name, id=id, points=points, translations=translations or EMPTY)
    )


def _completed(skill: Skill) -> Skill:
    if skill.children is not None:
        return skill.replace(children=tuple(map(completed_skill, skill.children)))
    known = known_skill(skill.name) if skill.kind == "skill" else None
    if known is None or (skill.attribute and skill.difficulty and (skill.points or skill.defaults)):
        return skill
    return skill.replace(
        name=known.name,
        translations=skill.translations or known.translations,
        attribute=skill.attribute or known.attribute,
        difficulty=skill.difficulty or known.difficulty,
        defaults=skill.defaults or (() if skill.points else known.defaults),
    )


def completed_trait(trait: Trait) -> Trait:
    """The trait with its missing fields from the built-in one, and no feature that S1 already counts."""
    if trait.children is not None:
        return trait.replace(children=tuple(map(completed_trait, trait.children)))
    known = known_trait(trait.name)
    if known is None:
        return trait
    changes: dict[str, Any] = {"name": known.name, "translations": trait.translations or known.translations}
    if trait.features and known.name in FRIGHT_TRAITS:
        changes["features"] = tuple(f for f in trait.features if f.attribute != "fright_check")
    if not (trait.base_points or trait.points_per_level or trait.modifiers or trait.reference):
        changes["self_control"] = trait.self_control or known.self_control
        if trait.points is None:
            changes["level"] = known.level if trait.level is None else trait.level
            changes |= {"base_points": known.base_points, "points_per_level": known.points_per_level}
    changes = {field: value for field, value in changes.items() if value != getattr(trait, field)}
    return trait.replace(**changes) if changes else trait


def based_on_charisma(skill: Skill) -> Skill:
    """A standard GURPS skill under the house rules: twelve are based on Cha and default from it (E5)."""
    if skill.children is not None:
        return skill.replace(children=tuple(map(based_on_charisma, skill.children)))
    known = known_skill(skill.name) if skill.kind == "skill" else None
    if known is None or known.attribute != "cha" or skill.attribute not in ("iq", "ht"):
        return skill
    defaults = tuple(d.replace(type="cha") if d.type in ("iq", "ht") else d for d in skill.defaults)
    return skill.replace(attribute="cha", defaults=defaults)
