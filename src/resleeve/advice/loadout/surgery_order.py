"""Orders the operations so that the body is safe after each of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from resleeve.advice.loadout.problem import Balance, LoadoutProblem, balance
from resleeve.advice.work_budget import Deadline
from resleeve.rules.implants.body import Body
from resleeve.rules.implants.implant import Implant

_MOST_TRIES = 400


class Risk(NamedTuple):
    """What is wrong with a body, the worst first."""

    overloaded: bool
    passive_deficit: int
    deficit: int
    surplus: int


def risk(body: Body, problem: LoadoutProblem) -> Risk:
    reached = balance(body.implants, one_at_a_time=problem.one_at_a_time)
    allowed = problem.energy or Balance(*reached)
    return Risk(
        bool(body.overloaded),
        max(0, min(0, allowed.lowest) - body.passive_energy),
        max(0, allowed.lowest - reached.lowest),
        max(0, reached.highest - allowed.highest),
    )


def _least_risky(steps: Iterable[tuple[Risk, int]]) -> int:
    risky = []
    for danger, index in steps:
        if not any(danger):
            return index
        risky.append((danger, index))
    return min(risky, key=lambda step: step[0])[1]


def safe_order(problem: LoadoutProblem, implants: Sequence[Implant], deadline: Deadline) -> list[int]:
    """An order with no risk at any step if the search finds one, else always the least risky step next.

    When the time is up, the rest follows with those that feed energy first.
    """
    tries, dead_ends = _MOST_TRIES, set()
    # Among equals the largest draw goes first, which makes room for the next generator.
    by_draw = sorted(range(len(implants)), key=lambda index: -implants[index].energy)

    def steps(done: tuple[int, ...]) -> Iterator[tuple[Risk, int]]:
        fitted, taken = (*problem.body.implants, *(implants[index] for index in done)), set(done)
        return (
            (risk(problem.body.with_implants((*fitted, implants[i])), problem), i)
            for i in by_draw
            if i not in taken
        )

    def search(done: tuple[int, ...]) -> tuple[int, ...] | None:
        nonlocal tries
        if len(done) == len(implants):
            return done
        if tries <= 0 or deadline.passed or frozenset(done) in dead_ends:
            return None
        tries -= 1 + len(implants) // 16
        for danger, index in steps(done):
            if not any(danger) and (found := search((*done, index))):
                return found
        dead_ends.add(frozenset(done))
        return None

    order = search(()) or ()
    while len(order) < len(implants) and not deadline.passed:
        order += (_least_risky(steps(order)),)
    return [*order, *(index for index in reversed(by_draw) if index not in order)]
