"""Builds the rolls of a fight: attacks, defences, and the HT rolls after an injury."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast, get_args

from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.core.validation import unknown
from resleeve.core.values import Value
from resleeve.rules.eclipse import rolls
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.eclipse.state import HELPLESS, Check
from resleeve.rules.gurps.engine import Attack
from resleeve.rules.gurps.play import ranged, wounds
from resleeve.rules.gurps.play.success import SuccessRoll
from resleeve.rules.gurps.rows import active

Manoeuvre = Literal["attack", "all_out_determined", "all_out_strong", "move_and_attack"]
Defence = Literal["dodge", "parry", "block"]

WILD_SWING_CAP = 9
FOLLOW_UP = " + follow-up "
"""In a weapon's type of damage, this comes before more damage that the GM applies."""
_RETREATING_STYLES = ("Boxing", "Judo", "Karate")
_CHECK_TRAITS = {
    "death": (("Hard to Kill", 1),),
    "knockdown": (("High Pain Threshold", 3), ("Low Pain Threshold", -4)),
    "consciousness": (("Hard to Subdue", 1),),
}
"""The traits that change each HT roll, with what a level adds."""
_DAMAGE_WORDS = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}


class AttackOptions(NamedTuple):
    """The attacker's choices for one attack."""

    manoeuvre: Manoeuvre = "attack"
    location: wounds.Location = "torso"
    distance: Number = 0
    shots: int = 1
    modifier: int = 0


def require_weapon(sheet: EclipseSheet, name: str) -> Attack:
    """The attack with this key, or with this name, id or usage of its item. Raises `Refused`."""
    if name in sheet.attacks:
        return sheet.attacks[name]
    for attack in sheet.attacks.values():
        if name.casefold() in (attack.owner.title.casefold(), attack.owner.id, attack.usage.casefold()):
            return attack
    raise Refused(msg("eclipse_fight.refused.no_weapon", cause=unknown(name, sheet.attacks)))


def damage_type(attack: Attack) -> wounds.DamageType | None:
    """The type of an attack's damage, or `None` if it deals none, as an affliction does."""
    return _damage_type(attack.damage_type)


@lru_cache(maxsize=256)
def _damage_type(text: str) -> wounds.DamageType | None:
    words = re.findall(r"pi\+\+|pi[+-]|[a-z]+", text.lower())
    found = next((word for word in words if word in get_args(wounds.DamageType)), None)
    return cast(wounds.DamageType | None, found or (None if words else "cr"))


def damage_word(type: wounds.DamageType) -> str:
    """The type's full name, by which armour says what it stops."""
    return _DAMAGE_WORDS.get(type, "piercing")


def shots_left(sheet: EclipseSheet, attack: Attack) -> int | None:
    """The shots until the weapon needs reloading, or `None` if it never does."""
    if not (attack.weapon.is_ranged and attack.shots):
        return None
    return max(0, attack.shots - sheet.character.fired.get(attack.owner.id, 0))


def attack_roll(sheet: EclipseSheet, attack: Attack, options: AttackOptions) -> SuccessRoll:
    me, is_ranged = sheet.character, attack.weapon.is_ranged
    if attack.level is None:
        raise Refused(msg("eclipse.refused.no_default", what=attack.label))
    style = msg(f"eclipse_fight.choice.{options.manoeuvre}")
    terms = [
        (options.modifier, msg("common.modifier")),
        (wounds.TO_HIT[options.location], wounds.location_label(options.location)),
        *rolls.condition_penalties(me, "dx"),
    ]
    if options.manoeuvre == "all_out_determined":
        terms.append((1 if is_ranged else 4, style))
    elif options.manoeuvre == "move_and_attack":
        terms.append((min(-2, attack.bulk) if is_ranged else -4, style))
    if is_ranged:
        terms.append((-ranged.range_penalty(options.distance), msg("eclipse_fight.range")))
        terms.append((ranged.burst_bonus(options.shots * attack.projectiles), msg("eclipse_fight.burst")))
        if me.fight and me.fight.aimed and options.manoeuvre != "move_and_attack":
            terms.append((attack.accuracy + min(2, me.fight.aimed - 1), msg("eclipse_fight.do.aim")))
    elif down := me.suffers("knocked_down"):
        terms.append((-4, down.label))
    target = attack.level.plus_all(terms)
    if options.manoeuvre == "move_and_attack" and not is_ranged:
        target = target.at_most(WILD_SWING_CAP)
    return SuccessRoll(attack.label, target)


def defence_level(
    sheet: EclipseSheet, defence: Defence, weapon: str | None = None
) -> tuple[Value, Attack | None] | None:
    """The defence's level, and what it is made with: the named weapon, or else the best."""
    if defence == "dodge":
        return (sheet.current_dodge, None) if sheet.current_dodge else None
    attacks = [require_weapon(sheet, weapon)] if weapon else sheet.attacks.values()
    levels = [(level, attack) for attack in attacks if (level := getattr(attack, defence))]
    return max(levels, key=lambda pair: pair[0].total, default=None)


def defence_roll(
    sheet: EclipseSheet,
    defence: Defence,
    weapon: str | None = None,
    modifier: int = 0,
    *,
    retreat: bool = False,
) -> SuccessRoll:
    me, label = sheet.character, msg(f"eclipse.attribute.{defence}")
    if helpless := me.suffers(*HELPLESS):
        raise Refused(msg("eclipse_fight.refused.defenceless", why=helpless.label))
    if me.fight and me.fight.stance == "all_out_attack":
        raise Refused(msg("eclipse_fight.refused.defenceless", why=msg("eclipse_fight.all_out_attack")))
    if (found := defence_level(sheet, defence, weapon)) is None:
        raise Refused(msg("eclipse_fight.refused.no_defence", defence=label))
    level, attack = found
    terms: list[tuple[Number, Message]] = [(modifier, msg("common.modifier"))]
    # A trait from GCS brings this bonus as its own features.
    if (reflexes := sheet.traits.get("Combat Reflexes")) and not reflexes.features:
        terms.append((1, reflexes.label))
    for kind, penalty in (("stunned", -4), ("knocked_down", -3)):
        terms += [(penalty, c.label) for c in me.conditions if c.kind == kind][:1]
    if retreat:
        bonus = 3 if attack is None or _retreats_well(sheet, attack) else 1
        terms.append((bonus, msg("eclipse_fight.field.retreat")))
    if fight := me.fight:
        terms.append((2 * (fight.stance == "all_out_defence"), msg("eclipse_fight.do.all_out_defence")))
        if defence == "parry":
            terms.append((-4 * fight.parries, msg("eclipse_fight.parried_before")))
        if (defence == "block" and fight.blocks) or (retreat and fight.retreated):
            raise Refused(msg("eclipse_fight.refused.once_a_turn"))
    return SuccessRoll(label, level.plus_all(terms), forced=True)


def _retreats_well(sheet: EclipseSheet, attack: Attack) -> bool:
    """Fencers and trained unarmed fighters gain as much from a retreat as a dodge does."""
    learned = {ability.skill.parts[0] for ability in sheet.skills if ability.skill.points}
    styles = {default.name.text for default in attack.weapon.defaults if default.name}
    return "f" in attack.weapon.parry.lower() or bool(learned & styles & set(_RETREATING_STYLES))


def tolerance(sheet: EclipseSheet) -> wounds.Tolerance:
    """The kind of the body's Injury Tolerance, read from the trait's brackets or modifiers."""
    named = " ".join(
        f"{title} {' '.join(modifier.name for modifier in active(trait.modifiers))}".casefold()
        for title, trait in sheet.traits.items()
        if title.casefold().startswith("injury tolerance")
    ).replace("homogeneous", "homogenous")
    kinds: tuple[wounds.Tolerance, ...] = ("diffuse", "homogenous", "unliving")
    return next((kind for kind in kinds if kind in named), "living")


def dr_against(sheet: EclipseSheet, type: wounds.DamageType, location: wounds.Location) -> int:
    return int(sheet.dr(location, damage_word(type)))


def wound_from(
    sheet: EclipseSheet, damage: int, type: wounds.DamageType, location: wounds.Location, divisor: Number = 1
) -> wounds.Wound:
    """The injury that this damage does to the character, through their DR."""
    dr = dr_against(sheet, type, location)
    hp = int(rolls.require_attribute(sheet, "hp"))
    return wounds.wound(damage, type, location, dr=dr, hp=hp, divisor=divisor, tolerance=tolerance(sheet))


def check_roll(sheet: EclipseSheet, check: Check) -> SuccessRoll:
    """The roll for a due check against death, knockdown or unconsciousness."""
    terms: list[tuple[Number, Message]] = [sheet.trait_term(*trait) for trait in _CHECK_TRAITS[check.kind]]
    terms.append((check.modifier, msg("eclipse_fight.field.location")))
    if check.kind == "consciousness":
        hp = int(rolls.require_attribute(sheet, "hp"))
        below = wounds.multiples_below_zero(sheet.character.require_shell().injury, hp)
        terms.append((-below, msg("eclipse.injury")))
    return rolls.resistance_roll(sheet, "ht", msg(f"eclipse_fight.check.{check.kind}"), *terms)
