"""The checks with which a target defends, and what they do to the hits."""

from dataclasses import replace

from resleeve.core.messages import msg
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.combat.armaments import UNARMED, Aiming, Armament, armaments, attack_check
from resleeve.rules.phasesix.combat.hits import AttackCheck
from resleeve.rules.phasesix.combat.protection import wounds_from
from resleeve.rules.phasesix.dice_pool import Check
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from resleeve.rules.phasesix.state import Incoming


def dodge(sheet: PhaseSixSheet, attack: Incoming) -> Check:
    return checks.check_on(sheet, "evasion", "dodge").harder((attack.total, msg("phasesix_fight.field.hits")))


def can_parry(arms: Armament) -> bool:
    return arms.ready and arms.rolls and arms.id != UNARMED and "hand_to_hand" in arms.modes


def best_parry(me: PhaseSixCharacter) -> Armament | None:
    return max(filter(can_parry, armaments(me)), key=lambda arms: arms.figures.damage, default=None)


def parry(sheet: PhaseSixSheet, arms: Armament) -> AttackCheck:
    return attack_check(sheet, arms, "hand_to_hand", Aiming(), "parry")


def parried(attack: Incoming, normal: int, critical: tuple[int, ...]) -> Incoming:
    """The attack after a parry. Each success removes a hit; only a critical one removes a critical hit."""
    spare = max(0, len(critical) - len(attack.criticals))
    return attack.replace(
        hits=max(0, attack.hits - normal - spare), criticals=attack.criticals[len(critical) :]
    )


def resisting(sheet: PhaseSixSheet, attack: Incoming) -> Check:
    """The check against a knockout or a disarming attack. It needs a success for each hit."""
    if attack.intent == "knock_out":
        check = checks.check_on(sheet, "resistance", "resist")
    else:
        check = checks.check_on(sheet, max("strength", "deftness", key=sheet.__getitem__), "hold_on")
    return replace(check, needed=attack.total)


def after_coup_de_grace(me: PhaseSixCharacter, attack: Incoming) -> PhaseSixCharacter:
    """A defenceless character after a finishing attack, whose wounds all go to Dying."""
    return harm.start_dying(me, me.dying + wounds_from(attack))
