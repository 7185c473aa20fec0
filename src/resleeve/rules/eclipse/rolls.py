"""What is rolled: each function gives a success roll with its target, before any die is thrown."""

from collections.abc import Iterator
from typing import Literal

from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number, half
from resleeve.core.validation import unknown
from resleeve.core.values import Value
from resleeve.rules.eclipse import sanity
from resleeve.rules.eclipse.attributes import attribute_label
from resleeve.rules.eclipse.builtin_catalogue import CHARISMATIC, INFLUENCE, STEADY_HAND, english, entries
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.play_state import HELPLESS, Condition
from resleeve.rules.eclipse.sheet import Ability, EclipseSheet
from resleeve.rules.gurps.play.success import SuccessRoll
from resleeve.rules.gurps.rows import Trait
from resleeve.rules.implants.implant import Implant

Kind = Literal["self_control", "steady_hand", "minor_ht", "influence", "sanity", "psi", "resistance", "plain"]
Attribute = Literal["iq", "will", "per", "cha", "st", "dx", "ht", "vision", "hearing", "taste_smell", "touch"]
Terms = Iterator[tuple[Number, Message]]

ALWAYS_MADE: tuple[Kind, ...] = ("self_control", "minor_ht", "resistance")
DAZED = 2
_THERAPIES = {"Psychology": ("clinical", "klinisch"), "Physician": ("psychiatr",)}


def usual_kind(skill: str) -> Kind:
    name = english(skill)
    return "influence" if name in INFLUENCE else "steady_hand" if name in STEADY_HAND else "plain"


def of_kind(sheet: EclipseSheet, kind: Kind) -> Terms:
    """What Stress, Derangement and strain do to a roll (S7, S8, X2)."""
    options, mind = sheet.character.options, sheet.mind
    if kind in ("self_control", "steady_hand", "minor_ht") and options.stress_penalties:
        fearlessness = sheet.trait_term("Fearlessness")
        yield -mind.stress, msg("eclipse.stress")
        yield mind.stress - sanity.stress_penalty(mind.stress, int(fearlessness.amount)), fearlessness.reason
    if kind == "sanity" or (kind == "influence" and options.derangement_penalties):
        yield -mind.derangement, msg("eclipse.derangement")
    if kind == "psi":
        yield -sheet.body.magic_penalty.total, msg("implants.magic_penalty")


def hindrances(me: EclipseCharacter, attribute: str | None) -> Terms:
    if me.fight and attribute in ("dx", "iq", "cha"):
        yield -me.fight.shock, msg("eclipse.shock")
    if dazed := me.suffers("dazed"):
        yield -DAZED, dazed.label


def require_attribute(sheet: EclipseSheet, id: str) -> Value:
    if (value := sheet.attribute(id)) is None:
        raise Refused(msg("eclipse.refused.needs_body", what=attribute_label(id)))
    return Value.of(value.total, attribute_label(id))


def require_skill(sheet: EclipseSheet, name: str) -> Ability:
    if ability := sheet.skill(name):
        return ability
    names = [*(a.name for a in sheet.skills), *(e[key] for e in entries("skills") for key in ("name", "de"))]
    raise Refused(msg("eclipse.refused.no_skill", cause=unknown(name, names)))


def attribute_roll(sheet: EclipseSheet, id: str, modifier: int = 0, kind: Kind | None = None) -> SuccessRoll:
    target = require_attribute(sheet, id).plus(modifier, msg("common.modifier"))
    target = target.plus_all(of_kind(sheet, kind or "plain")).plus_all(hindrances(sheet.character, id))
    if kind == "influence":
        target = target.plus(*sheet.trait_term("Charisma"))
    return SuccessRoll(attribute_label(id), target, kind in ALWAYS_MADE)


def ability_roll(
    sheet: EclipseSheet, ability: Ability, modifier: int = 0, kind: Kind | None = None
) -> SuccessRoll:
    skill = ability.skill
    bodiless = sheet.character.shell is None and skill.attribute in ("st", "dx", "ht")
    if bodiless or ability.level is None:
        code = "eclipse.refused.needs_body" if bodiless else "eclipse.refused.no_default"
        raise Refused(msg(code, what=skill.label))
    kind = kind or usual_kind(skill.name)
    target = ability.level.plus(modifier, msg("common.modifier")).plus_all(of_kind(sheet, kind))
    if kind == "influence" and english(skill.name) not in CHARISMATIC:
        target = target.plus(*sheet.trait_term("Charisma"))
    return SuccessRoll(
        skill.label, target.plus_all(hindrances(sheet.character, skill.attribute)), kind in ALWAYS_MADE
    )


def skill_roll(sheet: EclipseSheet, name: str, modifier: int = 0, kind: Kind | None = None) -> SuccessRoll:
    return ability_roll(sheet, require_skill(sheet, name), modifier, kind)


def fright_check(sheet: EclipseSheet, modifier: int = 0, sanity_blasting: bool = False) -> SuccessRoll:
    if not sanity.checks_fright(sheet.nerve, sanity_blasting):
        raise Refused(msg("eclipse_mind.refused.unfazeable", name=sheet.character.name))
    label = msg("eclipse_mind.blasting_check" if sanity_blasting else "eclipse.fright_target")
    return SuccessRoll(label, sheet.fright_target(modifier), forced=True)


def self_control_roll(sheet: EclipseSheet, trait: Trait, modifier: int = 0) -> SuccessRoll:
    target = Value.of(trait.self_control, trait.label).plus(modifier, msg("common.modifier"))
    label = msg("eclipse.detailed", name=msg("eclipse.choice.self_control"), detail=trait.label)
    return SuccessRoll(label, target.plus_all(of_kind(sheet, "self_control")), forced=True)


def resistance_roll(
    sheet: EclipseSheet, id: str, label: Message, *terms: tuple[Number, Message]
) -> SuccessRoll:
    """Against a bare attribute: Stress and Derangement leave it alone."""
    return SuccessRoll(label, require_attribute(sheet, id).plus_all(terms), forced=True)


def discharge_roll(sheet: EclipseSheet, balance: int) -> SuccessRoll:
    """X4."""
    surplus = (-half(balance), msg("eclipse.half_balance", balance=balance))
    return resistance_roll(sheet, "ht", msg("eclipse.discharge"), surplus)


def healing_roll(sheet: EclipseSheet, *terms: tuple[Number, Message]) -> SuccessRoll | None:
    """The HT roll of a rest, if one is due (X1)."""
    shell = sheet.character.shell
    if shell is None or not shell.injury or needs_repair(sheet):
        return None
    tier = (-sheet.body.tier.total, msg("implants.tier"))
    return resistance_roll(sheet, "ht", msg("eclipse.natural_recovery"), tier, *terms)


def needs_repair(sheet: EclipseSheet) -> bool:
    return any(title.casefold().startswith("unhealing") for title in sheet.traits)


def practitioner_level(who: int | EclipseCharacter, *skills: str) -> Value:
    """A level as given, or a character's best of those skills as they would roll it now."""
    if isinstance(who, int):
        return Value.of(who, msg("eclipse.skill_level"))
    if condition := who.suffers(*HELPLESS):
        raise Refused(msg("eclipse.refused.helpless", name=who.name, condition=condition.label))
    sheet = EclipseSheet(who)
    usable = [ability for name in skills if (ability := sheet.skill(name)) and ability.level]
    if who.life != "alive" or not usable:
        labels = [require_skill(sheet, name).skill.label for name in skills]
        raise Refused(msg("eclipse.refused.cannot_practise", name=who.name, skills=labels))
    return max((ability_roll(sheet, ability).target for ability in usable), key=int)


def therapist_level(who: int | EclipseCharacter | None) -> int | None:
    """A character counts with their best skill in therapy, or with 0 if they have none (S6)."""
    if who is None or isinstance(who, int):
        return who
    levels = [0]
    for ability in EclipseSheet(who).skills if who.life == "alive" else ():
        fields = _THERAPIES.get(english(ability.skill.name))
        field = (ability.skill.parts[1] + ability.skill.optional_specialization).casefold()
        if ability.level and fields and (not field or any(word in field for word in fields)):
            levels.append(int(ability.level))
    return max(levels)


def surgery_roll(surgeon: int | EclipseCharacter, implant: Implant, difficulty: int = 0) -> SuccessRoll:
    """X3."""
    terms = ((-implant.strain, msg("implants.strain")), (-difficulty, msg("common.difficulty")))
    label = msg("eclipse.surgery", implant=implant.label)
    return SuccessRoll(label, practitioner_level(surgeon, "Surgery").plus_all(terms))


def care_roll(
    patient: EclipseCharacter,
    healer: int | EclipseCharacter,
    label: Message,
    *skills: str,
    difficulty: int = 0,
) -> SuccessRoll:
    """A roll that heals the morph (X2)."""
    strain = (-patient.body().heal_penalty.total, msg("implants.heal_penalty"))
    level = practitioner_level(healer, *skills)
    return SuccessRoll(label, level.plus_all((strain, (-difficulty, msg("common.difficulty")))))


def recovery_roll(sheet: EclipseSheet, condition: Condition) -> SuccessRoll | None:
    """Without a body, Will stands in for HT."""
    if condition.recovery is None:
        return None
    label = msg("eclipse.detailed", name=msg("eclipse_mind.do.recover"), detail=condition.label)
    id = condition.recovery if sheet.character.shell else "will"
    return resistance_roll(sheet, id, label, (condition.modifier, msg("common.modifier")))


def outlasts_time(sheet: EclipseSheet, condition: Condition) -> Message | None:
    """Why no waiting ends the condition: a limb has to heal, and the exhausted need FP."""
    shell, fp = sheet.character.shell, sheet.pools.get("fp")
    if condition.kind == "crippled" and shell and shell.injury:
        return msg("eclipse_mind.refused.until_healed", condition=condition.label)
    if condition.kind == "unconscious" and fp and fp.most > 0 and fp.left.total <= -fp.most:
        return msg("eclipse_mind.refused.until_rested", condition=condition.label)
    return None
