"""What the target of an attack rolls, and what that does to the hits."""

from dataclasses import replace

from resleeve.core.messages import msg
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.combat.arms import UNARMED, Arms, Bearing, arms_of, strike
from resleeve.rules.phasesix.combat.hits import Strike
from resleeve.rules.phasesix.combat.protection import wounds_from
from resleeve.rules.phasesix.dice_pool import Check
from resleeve.rules.phasesix.play_state import Incoming
from resleeve.rules.phasesix.sheet import PhaseSixSheet


def dodge(sheet: PhaseSixSheet, attack: Incoming) -> Check:
    return checks.check_on(sheet, "evasion", "dodge").harder((attack.total, msg("phasesix_fight.field.hits")))


def can_parry(arms: Arms) -> bool:
    return arms.ready and arms.rolls and arms.id != UNARMED and "hand_to_hand" in arms.modes


def best_parry(me: PhaseSixCharacter) -> Arms | None:
    return max(filter(can_parry, arms_of(me)), key=lambda arms: arms.figures.damage, default=None)


def parry(sheet: PhaseSixSheet, arms: Arms) -> Strike:
    return strike(sheet, arms, "hand_to_hand", Bearing(), "parry")


def parried(attack: Incoming, normal: int, critical: tuple[int, ...]) -> Incoming:
    """Each die that succeeds removes one hit, and only a critical one removes a critical hit."""
    spare = max(0, len(critical) - len(attack.criticals))
    return attack.replace(
        hits=max(0, attack.hits - normal - spare), criticals=attack.criticals[len(critical) :]
    )


def withstanding(sheet: PhaseSixSheet, attack: Incoming) -> Check:
    """Against a knockout or a disarming attack, which takes a success for each hit."""
    if attack.intent == "knock_out":
        check = checks.check_on(sheet, "resistance", "resist")
    else:
        check = checks.check_on(sheet, max("strength", "deftness", key=sheet.__getitem__), "hold_on")
    return replace(check, needed=attack.total)


def finished(me: PhaseSixCharacter, attack: Incoming) -> PhaseSixCharacter:
    """A coup de grâce on someone who cannot defend themselves."""
    return harm.start_dying(me, me.dying + wounds_from(attack))
