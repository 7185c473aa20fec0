"""What is rolled in a fight: attacks, defences, and the HT rolls that injury calls for."""

import re
from typing import Literal, NamedTuple, cast, get_args

from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.core.validation import unknown
from resleeve.core.values import Value
from resleeve.rules.eclipse import rolls
from resleeve.rules.eclipse.play_state import HELPLESS, Check
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.gurps.engine import Attack
from resleeve.rules.gurps.play import ranged, wounds
from resleeve.rules.gurps.play.success import SuccessRoll
from resleeve.rules.gurps.rows import active

Manoeuvre = Literal["attack", "all_out_determined", "all_out_strong", "move_and_attack"]
Defence = Literal["dodge", "parry", "block"]

WILD_SWING_CAP = 9
_RETREATING_STYLES = ("Boxing", "Judo", "Karate")
_TOUGHNESS = {
    "death": (("Hard to Kill", 1),),
    "knockdown": (("High Pain Threshold", 3), ("Low Pain Threshold", -4)),
    "consciousness": (("Hard to Subdue", 1),),
}
_DAMAGE_WORDS = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}


class Strike(NamedTuple):
    """How an attack is made."""

    manoeuvre: Manoeuvre = "attack"
    location: wounds.Location = "torso"
    distance: Number = 0
    shots: int = 1
    modifier: int = 0


def require_weapon(sheet: EclipseSheet, name: str) -> tuple[str, Attack]:
    """By its key, or by the name of the item or of the way of using it."""
    if name in sheet.attacks:
        return name, sheet.attacks[name]
    for key, attack in sheet.attacks.items():
        if name.casefold() in (attack.owner.title.casefold(), attack.owner.id, attack.usage.casefold()):
            return key, attack
    raise Refused(msg("eclipse_fight.refused.no_weapon", cause=unknown(name, sheet.attacks)))


def damage_type(attack: Attack) -> wounds.DamageType | None:
    """Nothing for an attack that deals no ordinary damage, such as an affliction."""
    words = re.findall(r"pi\+\+|pi[+-]|[a-z]+", attack.damage_type.lower())
    found = next((word for word in words if word in get_args(wounds.DamageType)), None)
    return cast(wounds.DamageType | None, found or (None if words else "cr"))


def shots_left(sheet: EclipseSheet, attack: Attack) -> int | None:
    """Nothing for a weapon that never runs out."""
    if not (attack.weapon.is_ranged and attack.shots):
        return None
    return max(0, attack.shots - sheet.character.fired.get(attack.owner.id, 0))


def attack_roll(sheet: EclipseSheet, attack: Attack, strike: Strike) -> SuccessRoll:
    me, far = sheet.character, attack.weapon.is_ranged
    if attack.level is None:
        raise Refused(msg("eclipse.refused.no_default", what=attack.label))
    style = msg(f"eclipse_fight.choice.{strike.manoeuvre}")
    terms = [
        (strike.modifier, msg("common.modifier")),
        (wounds.TO_HIT[strike.location], wounds.location_label(strike.location)),
        *rolls.hindrances(me, "dx"),
    ]
    if strike.manoeuvre == "all_out_determined":
        terms.append((1 if far else 4, style))
    elif strike.manoeuvre == "move_and_attack":
        terms.append((min(-2, attack.bulk) if far else -4, style))
    if far:
        terms.append((-ranged.range_penalty(strike.distance), msg("eclipse_fight.range")))
        terms.append((ranged.burst_bonus(strike.shots * attack.projectiles), msg("eclipse_fight.burst")))
        if me.fight and me.fight.aimed and strike.manoeuvre != "move_and_attack":
            terms.append((attack.accuracy + min(2, me.fight.aimed - 1), msg("eclipse_fight.do.aim")))
    elif down := me.suffers("knocked_down"):
        terms.append((-4, down.label))
    target = attack.level.plus_all(terms)
    if strike.manoeuvre == "move_and_attack" and not far:
        target = target.at_most(WILD_SWING_CAP)
    return SuccessRoll(attack.label, target)


def defenceless(sheet: EclipseSheet) -> Message | None:
    """Why there can be no active defence, if that is so."""
    me = sheet.character
    if condition := me.suffers(*HELPLESS):
        return condition.label
    if me.fight and me.fight.stance == "all_out_attack":
        return msg("eclipse_fight.all_out_attack")
    return None


def guard(
    sheet: EclipseSheet, defence: Defence, weapon: str | None = None
) -> tuple[Value, Attack | None] | None:
    """The defence's level, and what it is made with: the named weapon, or else the best."""
    if defence == "dodge":
        return (sheet.current_dodge, None) if sheet.current_dodge else None
    attacks = [require_weapon(sheet, weapon)[1]] if weapon else sheet.attacks.values()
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
    if why := defenceless(sheet):
        raise Refused(msg("eclipse_fight.refused.defenceless", why=why))
    if (found := guard(sheet, defence, weapon)) is None:
        raise Refused(msg("eclipse_fight.refused.no_defence", defence=label))
    level, attack = found
    terms: list[tuple[Number, Message]] = [(modifier, msg("common.modifier"))]
    # A trait from GCS brings this bonus as its own features.
    if (reflexes := sheet.traits.get("Combat Reflexes")) and not reflexes.features:
        terms.append((1, reflexes.label))
    for kind, penalty in (("stunned", -4), ("knocked_down", -3)):
        terms += [(penalty, c.label) for c in me.conditions if c.kind == kind][:1]
    if retreat:
        terms.append(
            (3 if attack is None or _is_nimble(sheet, attack) else 1, msg("eclipse_fight.field.retreat"))
        )
    if fight := me.fight:
        terms.append((2 * (fight.stance == "all_out_defence"), msg("eclipse_fight.do.all_out_defence")))
        if defence == "parry":
            terms.append((-4 * fight.parries, msg("eclipse_fight.parried_before")))
        if (defence == "block" and fight.blocks) or (retreat and fight.retreated):
            raise Refused(msg("eclipse_fight.refused.once_a_turn"))
    return SuccessRoll(label, level.plus_all(terms), forced=True)


def _is_nimble(sheet: EclipseSheet, attack: Attack) -> bool:
    """Fencers and trained unarmed fighters gain as much from a retreat as a dodge does."""
    learned = {ability.skill.parts[0] for ability in sheet.skills if ability.skill.points}
    styles = {default.name.text for default in attack.weapon.defaults if default.name}
    return "f" in attack.weapon.parry.lower() or bool(learned & styles & set(_RETREATING_STYLES))


def tolerance(sheet: EclipseSheet) -> wounds.Tolerance:
    """Injury Tolerance names its kind in brackets or in a modifier."""
    named = " ".join(
        f"{title} {' '.join(modifier.name for modifier in active(trait.modifiers))}".casefold()
        for title, trait in sheet.traits.items()
        if title.casefold().startswith("injury tolerance")
    ).replace("homogeneous", "homogenous")
    kinds: tuple[wounds.Tolerance, ...] = ("diffuse", "homogenous", "unliving")
    return next((kind for kind in kinds if kind in named), "living")


def wound_from(
    sheet: EclipseSheet, damage: int, type: wounds.DamageType, location: wounds.Location, divisor: Number = 1
) -> wounds.Wound:
    dr = int(sheet.dr(location, _DAMAGE_WORDS.get(type, "piercing")))
    hp = int(rolls.require_attribute(sheet, "hp"))
    return wounds.wound(damage, type, location, dr=dr, hp=hp, divisor=divisor, tolerance=tolerance(sheet))


def check_roll(sheet: EclipseSheet, check: Check) -> SuccessRoll:
    terms: list[tuple[Number, Message]] = [sheet.trait_term(*trait) for trait in _TOUGHNESS[check.kind]]
    terms.append((check.modifier, msg("eclipse_fight.field.location")))
    if check.kind == "consciousness":
        hp = int(rolls.require_attribute(sheet, "hp"))
        below = wounds.multiples_below_zero(sheet.character.require_shell().injury, hp)
        terms.append((-below, msg("eclipse.injury")))
    return rolls.resistance_roll(sheet, "ht", msg(f"eclipse_fight.check.{check.kind}"), *terms)
