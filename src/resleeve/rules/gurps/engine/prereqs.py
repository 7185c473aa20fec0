"""Whether a row has what it needs. An unmet prerequisite is a warning and forbids nothing."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from resleeve.core.messages import Message, msg
from resleeve.rules.gurps.engine.bonuses import Owner
from resleeve.rules.gurps.engine.load import contained_weight
from resleeve.rules.gurps.engine.numbers import first_number
from resleeve.rules.gurps.rows import Equipment, Prereq, Skill, Trait, active
from resleeve.rules.gurps.rows.criteria import accepts, accepts_list, filled, within

if TYPE_CHECKING:
    from resleeve.rules.gurps.engine.figures import Figures


def unmet(figures: "Figures", prereq: Prereq, owner: Owner) -> Message | None:
    """What is missing, in words."""
    if prereq.type != "prereq_list":
        found = _found(figures, prereq, owner)
        return None if found in (None, prereq.has) else _described(figures, prereq, owner)
    if not within(prereq.when_tl, max(first_number(figures.build.tech_level), 0)):
        return None
    missing = [text for one in prereq.prereqs if (text := unmet(figures, one, owner))]
    if not missing or (not prereq.all and len(missing) < len(prereq.prereqs)):
        return None
    if len(missing) == 1:
        return missing[0]
    return msg("common.list", items=missing) if prereq.all else msg("gurps.needs.one_of", items=missing)


def conditions(prereq: Prereq | None) -> Iterator[Prereq]:
    if prereq is not None:
        yield prereq
        for inner in prereq.prereqs:
            yield from conditions(inner)


def lacks_equipment(figures: "Figures", skill: Skill) -> bool:
    needed = [one for one in conditions(skill.prereqs) if one.type == "equipped_equipment"]
    return (
        any(not _found(figures, one, skill) for one in needed)
        and skill.prereqs is not None
        and unmet(figures, skill.prereqs, skill) is not None
    )


def _found(figures: "Figures", prereq: Prereq, owner: Owner) -> bool | None:
    """None for a condition that cannot be judged, such as a script."""
    choices = owner.choices
    figures.spend(len(figures.owners) // 4)
    others = [row for row in figures.owners if row is not owner]
    match prereq.type:
        case "trait_prereq":
            return any(
                accepts(prereq.name, row.title, choices)
                and (prereq.notes is None or prereq.notes.accepts(_notes(row), choices))
                and within(prereq.level, figures.level_of(row))
                for row in others
                if isinstance(row, Trait)
            )
        case "skill_prereq":
            return any(
                accepts(prereq.name, row.parts[0], choices)
                and accepts(prereq.specialization, row.parts[1], choices)
                and accepts(prereq.optional_specialization, row.optional_specialization, choices)
                and (prereq.level is None or within(prereq.level, int(figures.level(row) or 0)))
                and _same_tech_level(row, owner)
                for row in others
                if isinstance(row, Skill) and not row.kind.endswith("spell")
            )
        case "spell_prereq":
            spells = [row for row in others if isinstance(row, Skill) and row.kind.endswith("spell")]
            known = [row for row in spells if row.points and _same_tech_level(row, owner)]
            return within(prereq.level, _count(prereq, known, owner))
        case "attribute_prereq":
            keys = (prereq.attribute, prereq.combined_with)
            return within(prereq.level, sum(figures.attributes.current(key) or 0 for key in keys))
        case "equipped_equipment":
            return any(
                accepts(prereq.name, row.title, choices) and accepts_list(prereq.tags, row.tags, choices)
                for row in others
                if isinstance(row, Equipment)
            )
        case "contained_weight_prereq" if isinstance(owner, Equipment):
            return within(prereq.level, contained_weight(owner))
        case "contained_quantity_prereq" if isinstance(owner, Equipment):
            return within(prereq.level, sum(item.quantity for item in owner.children or ()))
    return None


def _notes(trait: Trait) -> str:
    texts = [trait.rules, *(f"{one.name} {one.rules}".strip() for one in active(trait.modifiers))]
    return filled("\n".join(text for text in texts if text), trait.choices)


def _same_tech_level(row: Skill, owner: Owner) -> bool:
    return not (isinstance(owner, Skill) and owner.tech_level and row.tech_level) or (
        row.tech_level == owner.tech_level
    )


def _count(prereq: Prereq, spells: list[Skill], owner: Owner) -> int:
    match prereq.selection:
        case "college_count":
            return len({college for spell in spells for college in spell.colleges})
        case "college":
            return sum(accepts_list(prereq.name, spell.colleges, owner.choices) for spell in spells)
        case "tag" | "category":
            return sum(accepts_list(prereq.name, spell.tags, owner.choices) for spell in spells)
        case "any":
            return len(spells)
    return sum(accepts(prereq.name, spell.parts[0], owner.choices) for spell in spells)


def _described(figures: "Figures", prereq: Prereq, owner: Owner) -> Message:
    texts = [
        filled(one.text, owner.choices) for one in (prereq.name, prereq.specialization, prereq.notes) if one
    ]
    what = msg("common.list", items=texts)
    if prereq.type == "attribute_prereq":
        keys = (prereq.attribute, prereq.combined_with)
        what = msg("common.list", items=[figures.attributes.label(key) for key in keys if key])
    elif prereq.type.startswith("contained"):
        what = msg("gurps.needs.weight" if "weight" in prereq.type else "gurps.needs.count")
    elif prereq.type == "spell_prereq" and prereq.selection != "name":
        what = msg("gurps.needs.spells", name=what)
    bound = prereq.level
    counts_one = prereq.selection == "name" and bound and bound.value == 1
    if bound and not counts_one and (bound.value or bound.compare != "at_least"):
        what = msg(f"gurps.needs.{bound.compare}", name=what, limit=bound.value)
    return what if prereq.has else msg("gurps.needs.not", name=what)
