"""The commands that move the table's clock, and age every character by it (C4)."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Annotated

from pydantic import Field

from resleeve.core.errors import Overrulable, Refused
from resleeve.core.messages import msg
from resleeve.core.model import AS_WRITTEN, EMPTY, Model
from resleeve.rules.batch import Batch
from resleeve.rules.clock import Clock, Moment
from resleeve.rules.common.durations import MINUTE, duration
from resleeve.rules.common.effects import MOST_MINUTES
from resleeve.rules.common.timing import PassTime
from resleeve.rules.table_state import TableState

MOVES, STARTS = "move_clock", "set_start_date"
"""What the log calls the two commands."""


class Passing(Model):
    minutes: Annotated[int, Field(ge=0, le=MOST_MINUTES), AS_WRITTEN]
    overrule: bool | None = Field(None, description="With false it is refused in a fight.")


class Start(Model):
    start: Moment


def require_peace(state: TableState, overrule: bool | None) -> None:
    """Minutes do not pass in a fight (C6), unless the GM overrules that. They do so by asking at all."""
    if state.encounter and overrule is False:
        raise Overrulable(msg("clock.refused.in_fight"))


def pass_time(batch: Batch, passing: Passing) -> None:
    require_peace(batch.state, passing.overrule)
    move_clock(batch, passing.minutes * MINUTE)


def move_clock(batch: Batch, seconds: int, spent: Mapping[str, int] = EMPTY) -> None:
    """`spent` is how much of that time some characters' own actions have aged them already."""
    if not seconds:
        return
    _set(batch, clock := batch.state.clock.later(seconds))
    told = [msg("clock.event.passes", time=duration(seconds), now=clock.label)]
    if batch.state.encounter:
        told.append(msg("common.overruled", reason=msg("clock.refused.in_fight")))
    batch.note(MOVES, *told)
    for id in batch.timed():
        _age(batch, id, seconds - spent.get(id, 0))


def age_onlookers(batch: Batch, seconds: int, fighting: Collection[str]) -> None:
    """A round has passed. Those in the fight age as their own turns begin, and the others now."""
    for id in batch.timed(but=fighting):
        _age(batch, id, seconds)


def set_start(batch: Batch, start: datetime) -> None:
    """The time that has passed stays the same, so nobody ages."""
    if start != batch.state.clock.start:
        _set(batch, clock := batch.state.clock.replace(start=start))
        batch.note(STARTS, msg("clock.event.started", start=Clock(start=start).label, now=clock.label))


def _set(batch: Batch, clock: Clock) -> None:
    if clock.overrun:
        raise Refused(msg("clock.refused.overrun"))
    batch.change(batch.state.replace(clock=clock))


def _age(batch: Batch, id: str, seconds: int) -> None:
    if seconds > 0:
        batch.play(id, PassTime(seconds=seconds))
