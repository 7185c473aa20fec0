"""Time that passes: a rest, the end of a day, weeks of downtime."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.core.model import Count
from resleeve.rules.common.action import Result
from resleeve.rules.common.events import Event
from resleeve.rules.implants import timers
from resleeve.rules.implants.people import Helper, person
from resleeve.rules.implants.power import heal_at_rest, recover_implants, settled_body
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.actions.base import PhaseSixAction, Play, need_alive, undergo
from resleeve.rules.phasesix.sheet import PhaseSixSheet

LONGEST_LOG = 60
THERAPY_DAYS = 30
"""The days of therapy that take one point off the base stress."""


def _need_peace(turn: Play) -> None:
    need_alive(turn.me)
    settled_body(turn)
    if turn.me.fight:
        turn.forbid(msg("phasesix.refused.in_fight"), strictly=True)
    if turn.me.attacks:
        raise Refused(msg("phasesix.refused.answer_first"))


def _heal_and_gather(turn: Play) -> Result:
    result: Result = {}
    if turn.me.wounds:
        rolled = turn.attempt(checks.resting(PhaseSixSheet(turn.me)))
        undergo(turn, harm.healed(turn.me, rolled.successes))
        result = rolled.figures()
    if turn.me.options.magic and turn.me.spent.get("arcana"):
        rolled = turn.attempt(checks.resting(PhaseSixSheet(turn.me), "arcana"))
        turn.me = turn.me.spending("arcana", -rolled.successes)
        turn.say(msg("phasesix.event.arcana", arcana=PhaseSixSheet(turn.me).left("arcana")))
        result["arcana"] = rolled.figures()
    return result


def _shift_base_stress(turn: Play, change: int) -> None:
    figures = {**turn.me.figures, "base_stress": turn.me.figures.get("base_stress", 0) + change}
    turn.change(figures={key: value for key, value in figures.items() if value or key != "base_stress"})


def _resolve_dread(turn: Play) -> Result:
    result = {}
    if turn.me.dread:
        rolled = turn.attempt(checks.stress_test(PhaseSixSheet(turn.me)))
        result["dread"] = rolled.figures()
        if not rolled.success:
            _shift_base_stress(turn, 1)
            turn.change(owed_quirks=turn.me.owed_quirks + 1)
            turn.say(msg("phasesix.event.scarred"), "bad")
    _calm(turn)
    return result


def _calm(turn: Play) -> None:
    before = PhaseSixSheet(turn.me)
    lasting = before["base_stress"] > before["max_stress"]
    turn.change(stress=0, dread=lasting)
    if lasting:
        turn.say(msg("phasesix.event.lasting_dread"), "bad")
    elif before.character.stress or before.character.dread:
        turn.say(msg("phasesix.event.calmed", stress=PhaseSixSheet(turn.me).stress), "good")


def _sleep(turn: Play) -> Result:
    """A rest, up to the implants. The rolls come first (P6)."""
    result = _heal_and_gather(turn)
    ended = dict.fromkeys(("shocked", "bleeding", "poisoned", "burning", "unconscious", "boosts"), 0)
    spent = {key: count for key, count in turn.me.spent.items() if key == "arcana"}
    undergo(turn, turn.me.but(**ended, hunkered=False, concentrating=None, spent=spent))
    return result | _resolve_dread(turn) if turn.me.options.horror else result


class Rest(PhaseSixAction):
    """Rest six hours: heal, end conditions, get dice and arcana back, and let failed implants recover."""

    do = "rest"
    deliberate = False
    lengthy = restful = rolls = True

    def run(self, turn: Play) -> Result:
        _need_peace(turn)
        turn.say(msg("phasesix.event.rests", name=turn.me.name))
        result = _sleep(turn)
        heal_at_rest(turn)
        failures = recover_implants(turn)
        return {**result, "failures": failures} if turn.me.options.passive_deficit else result


class EndDay(PhaseSixAction):
    """Begin a new day: what implants can do once a day is ready again. It is no rest."""

    do = "end_day"
    deliberate = False
    lengthy = restful = True

    def run(self, turn: Play) -> None:
        turn.say(msg("phasesix.event.day_ends"))
        timers.after_day(turn)


class Downtime(PhaseSixAction):
    """Let days pass, each with a rest and, if there is a healer, a treatment. Therapy lowers base stress."""

    do = "downtime"
    deliberate = False
    lengthy = restful = rolls = True
    final = True
    days: Annotated[Count, Field(ge=1, le=timers.MOST_DAYS)] = 7
    healer: Helper = None
    therapy: bool = False

    def run(self, turn: Play) -> Result:
        wounds = turn.me.wounds
        for stage in self.stages():
            stage(turn)
        if len(turn.events) > LONGEST_LOG:
            kept = LONGEST_LOG // 2
            gap = Event(msg("phasesix.event.abridged", count=len(turn.events) - 2 * kept))
            turn.events[kept:-kept] = [gap]
        return {"healed": wounds - turn.me.wounds, "failures": turn.me.pending_failures}

    def stages(self) -> list[Callable[[Play], None]]:
        """Day by day, so that the odds can merge equal states in between."""
        return [self._first_day, *[self._further_day] * (self.days - 1), self._finish]

    def _first_day(self, turn: Play) -> None:
        _need_peace(turn)
        turn.say(msg("phasesix.event.downtime", name=turn.me.name, days=self.days))
        self._treat(turn)
        _sleep(turn)

    def _further_day(self, turn: Play) -> None:
        if turn.me.wounds:
            heal_at_rest(turn)
        self._treat(turn)
        _heal_and_gather(turn)

    def _finish(self, turn: Play) -> None:
        if self.therapy and turn.me.options.horror:
            self._therapy(turn)
        timers.after_day(turn)
        heal_at_rest(turn)
        recover_implants(turn)

    def _treat(self, turn: Play) -> None:
        if self.healer is not None and turn.me.wounds:
            rolled = turn.attempt(checks.healing(turn.me, person(turn, self.healer)), self.healer)
            # Time and medicine heal even where first aid only gives boosts.
            undergo(turn, harm.treated(turn.me, rolled.successes, spell=True))

    def _therapy(self, turn: Play) -> None:
        if relief := min(self.days // THERAPY_DAYS, max(0, turn.me.figures.get("base_stress", 0))):
            _shift_base_stress(turn, -relief)
            turn.say(msg("phasesix.event.therapy", relief=relief), "good")
            _calm(turn)
