"""Time passes: a rest, the end of the day, and weeks of downtime."""

from typing import Annotated

from pydantic import Field

from resleeve.core import limits
from resleeve.core.messages import msg
from resleeve.core.model import AS_WRITTEN
from resleeve.rules.common.action import Result
from resleeve.rules.eclipse import rolls, sanity
from resleeve.rules.eclipse.actions.base import Play
from resleeve.rules.eclipse.actions.care import doctor
from resleeve.rules.eclipse.actions.harm import heal, refresh, replace_condition
from resleeve.rules.eclipse.actions.mind import MindAction, close_day, relax
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.implants.people import Helper, person
from resleeve.rules.implants.power import (
    heal_at_rest,
    healing_at_rest,
    need_no_pending_failures,
    recover_implants,
)
from resleeve.rules.implants.timers import MOST_DAYS, after_day

LEISURE_MINUTES = 8 * 60
"""Of a day of downtime."""
GOOD_DOCTOR = 12


def _need_peace(turn: Play) -> None:
    need_no_pending_failures(turn.me.body())
    if turn.me.fight:
        turn.forbid(msg("eclipse_mind.refused.fighting", name=turn.me.name), strictly=True)
    if wound := turn.me.suffers("mortally_wounded"):
        turn.forbid(msg("eclipse.refused.helpless", name=turn.me.name, condition=wound.label), strictly=True)


def _is_healing(turn: Play) -> bool:
    return rolls.healing_roll(EclipseSheet(turn.me)) is not None


def _mend(turn: Play, doctors_help: int = 0) -> Result:
    trial = rolls.healing_roll(EclipseSheet(turn.me), (doctors_help, msg("eclipse_fight.do.doctor")))
    if trial is None:
        return {}
    roll = turn.attempt(trial)
    if roll.success:
        heal(turn, 1)
    return roll.figures()


def _wear_off(turn: Play, hours: int) -> None:
    """Short conditions end by themselves. A long one with a recovery roll still waits for that."""
    for condition in turn.me.conditions:
        if condition.kind in ("mortally_wounded", "crippled"):
            continue
        passed = {"hours": hours, "days": hours // 24}.get(condition.unit, condition.duration)
        if passed < condition.duration or condition.kind in ("coma", "catatonic"):
            gone = min(passed, condition.duration)
            elapsed = min(limits.FIGURE, condition.elapsed + gone)
            replace_condition(
                turn, condition, condition.but(duration=condition.duration - gone, elapsed=elapsed)
            )
        else:
            replace_condition(turn, condition, None)


def _wake(turn: Play, hours: int) -> int:
    """The end of any rest. Returns the implant failures that it brings."""
    if (shell := turn.me.shell) and shell.injury and rolls.needs_repair(EclipseSheet(turn.me)):
        turn.say(msg("eclipse_fight.needs_repair", morph=shell.label))
    refresh(turn, limits.FIGURE)
    _wear_off(turn, hours)
    return recover_implants(turn)


def _collect_rent(turn: Play, days: int) -> None:
    if rent := days * sum(morph.rent or 0 for morph in turn.me.morphs):
        turn.game.pay(turn, -rent)
        turn.say(msg("eclipse_sleeves.event.rent", amount=rent), "good")


def _therapist(turn: Play, who: int | str | None) -> int | None:
    level = None if who is None else rolls.therapist_level(person(turn, who))
    if level is not None and turn.me.ego.derangement and not sanity.is_proper(level):
        turn.say(
            msg("eclipse_mind.event.poor_therapist", level=level), about=who if isinstance(who, str) else ""
        )
    return level


class Rest(MindAction):
    """A night's rest: an HT roll to heal 1 HP, all FP back, and failed implants work again."""

    do = "rest"
    deliberate = False
    lengthy = restful = rolls = True

    def run(self, turn: Play) -> Result:
        _need_peace(turn)
        turn.say(msg("eclipse_mind.event.rests"))
        result = _mend(turn)
        heal_at_rest(turn)
        failures = _wake(turn, hours=8)
        return {**result, "failures": failures} if turn.me.options.passive_deficit else result


class EndDay(MindAction):
    """End the day. After a quiet one a Will roll sheds Derangement, and a therapist may shed more."""

    do = "end_day"
    deliberate = False
    lengthy = restful = rolls = True
    therapist: Helper = None

    def run(self, turn: Play) -> Result:
        turn.say(msg("eclipse_mind.event.day_ends"))
        result = close_day(turn, _therapist(turn, self.therapist), self.therapist)
        after_day(turn)
        _collect_rent(turn, 1)
        return result


class Downtime(MindAction):
    """Let days pass. Each has leisure, a rest, the doctor's roll and the end of the day, in that order."""

    do = "downtime"
    deliberate = False
    lengthy = restful = rolls = True
    days: Annotated[int, Field(ge=1, le=MOST_DAYS), AS_WRITTEN] = 7
    healer: Helper = None
    therapist: Helper = None

    def run(self, turn: Play) -> Result:
        _need_peace(turn)
        turn.say(msg("eclipse_mind.event.downtime", days=self.days))
        therapist, before = _therapist(turn, self.therapist), turn.me
        for _ in range(self.days):
            ego, shell = turn.me.ego, turn.me.shell
            hurt = _is_healing(turn) or (shell and shell.injury and healing_at_rest(turn.me.body()))
            if ego.quiet and not (hurt or ego.stress or ego.derangement):
                break
            relax(turn, sanity.relief(LEISURE_MINUTES))
            self.nurse(turn)
            self.treat(turn)
            close_day(turn, therapist, self.therapist)
        failures = self.finish(turn)
        shed = {
            "healed": (before.shell.injury - turn.me.need_shell().injury) if before.shell else 0,
            "stress": before.ego.stress - turn.me.ego.stress,
            "derangement": before.ego.derangement - turn.me.ego.derangement,
        }
        turn.say(msg("eclipse_mind.event.downtime_over", **shed))
        return {**shed, "failures": failures}

    def finish(self, turn: Play) -> int:
        """What happens only once, at the end. Returns the implant failures that it brings."""
        after_day(turn)
        _collect_rent(turn, self.days)
        return _wake(turn, hours=24 * self.days)

    def nurse(self, turn: Play) -> None:
        """One day's rest: the recovery roll, which a good doctor helps, and what implants heal."""
        if _is_healing(turn):
            healer = 0 if self.healer is None else person(turn, self.healer)
            _mend(turn, int(rolls.practitioner_level(healer, "Physician")) >= GOOD_DOCTOR)
        heal_at_rest(turn)

    def treat(self, turn: Play) -> None:
        """One day's roll of the doctor."""
        if self.healer is None or not _is_healing(turn):
            return
        healer = person(turn, self.healer)
        trial = rolls.care_roll(turn.me, healer, msg("eclipse_fight.do.doctor"), "Physician")
        if trial.possible:
            doctor(turn, turn.attempt(trial, self.healer))
