"""The order in which to have a loadout put in, so that no day between two operations is a dangerous one."""

from collections.abc import Sequence
from typing import NamedTuple

from resleeve.advice.loadout.task import Balance, Task, balance
from resleeve.rules.implants.body import Body
from resleeve.rules.implants.implant import Implant

_MOST_TRIES = 400


class Risk(NamedTuple):
    """What is wrong with a body, the worst first."""

    overloaded: bool
    passive_deficit: int
    deficit: int
    surplus: int


def risk(body: Body, task: Task) -> Risk:
    reached = balance(body.implants, one_at_a_time=task.one_at_a_time)
    allowed = task.energy or Balance(*reached)
    return Risk(
        bool(body.overloaded),
        max(0, min(0, allowed.lowest) - body.passive_energy),
        max(0, allowed.lowest - reached.lowest),
        max(0, reached.highest - allowed.highest),
    )


def safe_order(task: Task, implants: Sequence[Implant]) -> list[int]:
    """An order with no risk at any step if the search finds one, else always the least risky step next."""
    tries, dead_ends = _MOST_TRIES, set()

    def steps(done: tuple[int, ...]) -> list[tuple[Risk, int, int]]:
        fitted = (*task.body.implants, *(implants[index] for index in done))
        rest = (index for index in range(len(implants)) if index not in done)
        # Among equals a hungry one goes first, which makes room for the next generator.
        return sorted(
            (risk(task.body.having((*fitted, implants[i])), task), -implants[i].energy, i) for i in rest
        )

    def search(done: tuple[int, ...]) -> tuple[int, ...] | None:
        nonlocal tries
        if len(done) == len(implants):
            return done
        if tries <= 0 or frozenset(done) in dead_ends:
            return None
        tries -= 1 + len(implants) // 16
        for danger, _, index in steps(done):
            if not any(danger) and (found := search((*done, index))):
                return found
        dead_ends.add(frozenset(done))
        return None

    order = search(()) or ()
    while len(order) < len(implants):
        order += (steps(order)[0][2],)
    return list(order)
