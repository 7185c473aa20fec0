"""What lies around the best loadout: other tiers and prices, the limits that bind, or why nothing fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from resleeve.advice.loadout.milp_model import MilpModel
from resleeve.advice.loadout.plan_request import Limit
from resleeve.advice.loadout.planner import Loadout, Planner
from resleeve.advice.loadout.problem import RARITIES, Problem, balance, widened
from resleeve.advice.work_budget import TooLarge
from resleeve.core.limits import IMPLANTS
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.rules.implants.body import TIER_LIMITS, region_label

PRICE_POINTS = 10


class Binding(NamedTuple):
    """A limit without which the score would be higher."""

    limit: Limit
    score: Number

    @property
    def text(self) -> Message:
        return msg(f"advice.binds.{self.limit}", score=self.score, most=IMPLANTS)


@dataclass
class Sensitivity:
    binding: list[Binding] = field(default_factory=list)
    tiers: dict[int, Loadout | None] = field(default_factory=dict)
    """The best that ends in each strain tier, within all limits but that on strain."""
    prices: list[Loadout] = field(default_factory=list)
    """From the cheapest up, past the budget too. Each is the best that its price can buy."""
    complete: bool = False
    """False if the time ran out first."""

    def report(self) -> dict[str, Any]:
        return {
            "binding": [{**one._asdict(), "text": one.text} for one in self.binding],
            "tiers": {str(tier): best and best.report() for tier, best in self.tiers.items()},
            "prices": [loadout.report() for loadout in self.prices],
            "complete": self.complete,
        }


def survey(planner: Planner, best: Loadout) -> Sensitivity:
    task, found = planner.task, Sensitivity()
    try:
        for limit in task.limits():
            freer = planner.best(task.without(limit), cheapest=False)
            if freer and freer.score > best.score:
                found.binding.append(Binding(limit, freer.score))
        for tier in range(len(TIER_LIMITS) + 1):
            top = TIER_LIMITS[tier] if tier < len(TIER_LIMITS) else None
            found.tiers[tier] = planner.best(replace(task, max_strain=top, tier=tier))
        richer = any(one.limit == "budget" for one in found.binding)
        top_price = (planner.best(task.without("budget")) if richer else None) or best
        found.prices = [*_cheaper(planner, best, None), best]
        found.prices += [*_cheaper(planner, top_price, best), top_price] if richer else []
        found.complete = True
    except TooLarge:
        pass
    return found


def _cheaper(planner: Planner, dearest: Loadout, floor: Loadout | None) -> Sequence[Loadout]:
    """The best loadouts for lower and lower budgets, down to `floor`."""
    task, found = planner.task, [dearest]
    cent = Fraction(1, lcm(*(entry.price.denominator for entry in task.catalogue)))
    lowest = floor.price if floor else 0
    stride = max(cent, Fraction(dearest.price - lowest, PRICE_POINTS // 2 if floor else PRICE_POINTS))
    while found[-1].price > lowest:
        cheaper = planner.best(replace(task, budget=max(lowest, found[-1].price - stride)))
        if cheaper is None or (floor and cheaper.price <= lowest):
            break
        found.append(cheaper)
    return found[:0:-1]


def why_nothing_fits(planner: Planner) -> Message:
    """Names limits that cannot all be met, of which none can be spared for that."""
    task = planner.task
    if causes := list(_plain_causes(task)):
        return msg("advice.refused.nothing_fits", causes=causes)
    clash = task.limits()
    for limit in reversed(task.limits()):
        others = [one for one in task.limits() if one == limit or one not in clash]
        if MilpModel(task.without(*others), planner.deadline).least(lambda entry: 0) is None:
            clash.remove(limit)
    causes = [*_state(task, clash), msg("advice.clash.these", limits=[_named(task, one) for one in clash])]
    if "budget" in clash and (
        parts := MilpModel(task.without("budget"), planner.deadline).least(lambda e: e.price)
    ):
        causes.append(msg("advice.clash.needs_money", price=sum(part.entry.price for part in parts)))
    if "strain" in clash and (
        parts := MilpModel(task.without("strain"), planner.deadline).least(lambda e: e.strain)
    ):
        causes.append(
            msg("advice.clash.needs_strain", strain=task.strain + sum(p.entry.strain for p in parts))
        )
    if "energy" in clash:
        causes.append(_wider_energy(planner))
    return msg("advice.refused.nothing_fits", causes=causes)


def _wider_energy(planner: Planner) -> Message:
    """Names the range that takes in today's balance, if a loadout fits in that."""
    task = planner.task
    assert task.energy
    wider = widened(task.energy, balance(task.body.implants, one_at_a_time=task.one_at_a_time))
    if MilpModel(replace(task, energy=wider), planner.deadline).least(lambda entry: 0) is None:
        return msg("advice.clash.needs_energy")
    options = f"--min-energy {wider.lowest} --max-energy {wider.highest}"
    return msg("advice.clash.needs_range", **wider._asdict(), options=options)


def _plain_causes(task: Problem) -> Iterator[Message]:
    if task.max_strain is not None and task.strain > task.max_strain:
        yield msg("advice.clash.strain_now", strain=task.strain, limit=task.max_strain)
    for entry in (entry for entry in task.catalogue if entry.id in task.must):
        if not entry.exists_in(task.epoch):
            yield msg("advice.clash.epoch", implant=entry.label)
        if RARITIES.index(entry.rarity) > RARITIES.index(task.rarity):
            yield msg("advice.clash.rarity", implant=entry.label)


def _state(task: Problem, clash: Sequence[Limit]) -> Iterator[Message]:
    """What is amiss in the body as it is."""
    if "slots" in clash and task.body.overloaded:
        yield msg("advice.clash.overloaded_now", regions=[region_label(r) for r in task.body.overloaded])
    now = balance(task.body.implants, one_at_a_time=task.one_at_a_time)
    if (
        "energy" in clash
        and task.energy
        and (now.lowest < task.energy.lowest or now.highest > task.energy.highest)
    ):
        yield msg("advice.clash.energy_now", lowest=now.lowest, highest=now.highest)


def _named(task: Problem, limit: Limit) -> Message:
    lowest, highest = task.energy or (0, 0)
    musts = [entry.label for entry in task.catalogue if entry.id in task.must]
    return msg(
        f"advice.limit.{limit}",
        budget=task.budget,
        strain=task.max_strain,
        lowest=lowest,
        highest=highest,
        must=musts,
        most=IMPLANTS,
    )
