"""Healing a morph: first aid, a doctor, emergency surgery and repair. Strain hinders them all (X2)."""

from abc import abstractmethod
from typing import ClassVar

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.core.model import Whole
from resleeve.dice import Sum
from resleeve.rules.common.action import Result
from resleeve.rules.eclipse import rolls
from resleeve.rules.eclipse.actions.base import EclipseAction, Play
from resleeve.rules.eclipse.actions.harm import afflict, heal, injure, replace_condition
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.eclipse.state import Condition
from resleeve.rules.gurps.play.success import Roll
from resleeve.rules.implants.people import Helper, person

FIRST_AID_BONUS = 1
"""Added to its die, at this setting's tech level."""
BOTCHED_FIRST_AID = 2


class Care(EclipseAction):
    area = "eclipse_fight"
    lengthy = rolls = True
    skills: ClassVar[tuple[str, ...]]

    healer: Helper = None
    """By default the patient."""
    difficulty: Whole = 0

    def is_deliberate(self, me: EclipseCharacter) -> bool:
        return self.healer is None

    def run(self, turn: Play) -> Result:
        shell = turn.me.need_shell()
        if not shell.injury:
            raise Refused(msg("eclipse_fight.refused.unhurt", morph=shell.label))
        self.need_suitable(EclipseSheet(turn.me), shell)
        healer = turn.me if self.healer is None else person(turn, self.healer)
        label = msg(f"eclipse_fight.do.{self.do}")
        roll = turn.attempt(
            rolls.care_roll(turn.me, healer, label, *self.skills, difficulty=self.difficulty), self.healer
        )
        self.settle(turn, roll)
        return {**roll.figures(), "healed": shell.injury - turn.me.need_shell().injury}

    def need_suitable(self, sheet: EclipseSheet, shell: Morph) -> None:
        if rolls.needs_repair(sheet):
            raise Refused(msg("eclipse_fight.needs_repair", morph=shell.label))

    @abstractmethod
    def settle(self, turn: Play, roll: Roll) -> None: ...


class FirstAid(Care):
    """Treat fresh injuries, once: a First Aid roll heals 1d+1 HP."""

    do = "first_aid"
    skills = ("First Aid",)

    def need_suitable(self, sheet: EclipseSheet, shell: Morph) -> None:
        super().need_suitable(sheet, shell)
        if shell.injury <= shell.treated:
            raise Refused(msg("eclipse_fight.refused.treated"))

    def settle(self, turn: Play, roll: Roll) -> None:
        shell = turn.me.need_shell()
        if roll.success:
            faces = () if roll.critical else turn.throw(Sum(1), roll.trial.label)
            amount = (sum(faces) or 6) + FIRST_AID_BONUS
            turn.say(msg("eclipse_fight.event.first_aid", amount=amount), "plain", faces)
            heal(turn, min(amount, shell.injury - shell.treated))
        elif roll.critical:
            injure(turn, BOTCHED_FIRST_AID)
        turn.me = turn.me.with_shell(treated=turn.me.need_shell().injury)


def doctor(turn: Play, roll: Roll) -> None:
    if roll.success:
        heal(turn, 2 if roll.critical else 1)
    elif roll.critical:
        injure(turn, 1)


class Doctor(Care):
    """A day of medical care: a Physician roll heals 1 HP, or 2 on a critical success."""

    do = "doctor"
    skills = ("Physician",)

    def settle(self, turn: Play, roll: Roll) -> None:
        doctor(turn, roll)


class Repair(Care):
    """Half an hour's work on a machine: a Mechanic roll repairs its margin in HP, at least 1."""

    do = "repair"
    skills = ("Mechanic", "Electronics Repair")

    def need_suitable(self, sheet: EclipseSheet, shell: Morph) -> None:
        if shell.kind == "biomorph" and not rolls.needs_repair(sheet):
            raise Refused(msg("eclipse_fight.refused.no_machine", morph=shell.label))

    def settle(self, turn: Play, roll: Roll) -> None:
        if roll.success:
            heal(turn, max(1, roll.margin))


class Stabilise(Care):
    """Emergency surgery that ends a mortal wound."""

    do = "stabilise"
    skills = ("Surgery",)

    def need_suitable(self, sheet: EclipseSheet, shell: Morph) -> None:
        if not sheet.character.suffers("mortally_wounded"):
            raise Refused(msg("eclipse_fight.refused.not_dying"))
        if self.healer is None:
            raise Refused(msg("eclipse_fight.refused.needs_surgeon"))

    def settle(self, turn: Play, roll: Roll) -> None:
        if roll.success and (wound := turn.me.suffers("mortally_wounded")):
            replace_condition(turn, wound, None)
            afflict(turn, Condition(kind="unconscious", duration=1, unit="hours", recovery="ht"))
