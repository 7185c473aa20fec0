"""A problem as an integer program, with one binary variable for each implant in each of its placements."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from resleeve.advice.loadout.gains import TIER, Gains
from resleeve.advice.loadout.problem import LoadoutProblem, balance, energy_range, switched_draw
from resleeve.advice.loadout.solver import IntegerProgram, Linear, Solution, evaluate
from resleeve.advice.work_budget import Deadline
from resleeve.core.model import Number
from resleeve.rules.implants.body import TIER_LIMITS, counted_in, hosted_regions, slots_taken
from resleeve.rules.implants.implant import CatalogueImplant, Region
from resleeve.rules.implants.surgery import placements

_NO_GAINS = Gains({}, ())


class Candidate(NamedTuple):
    """A catalogue's implant in one of its placements."""

    entry: CatalogueImplant
    placement: int
    slots: Mapping[Region, int]


class MilpModel:
    """The legal loadouts of a problem. Each search narrows them to those that are as good as its result."""

    def __init__(
        self, problem: LoadoutProblem, deadline: Deadline, gains: Gains = _NO_GAINS, *, loose: bool = False
    ) -> None:
        """A `loose` model ignores a surplus of energy. It is a smaller relaxation, so it scores no worse."""
        self._problem, self._program, self._gains = problem, IntegerProgram(deadline), gains
        self._limbs = problem.body.options.limbs
        self._entries = problem.offered()
        keys = gains.keys()
        tabulated = any(TIER in axis for table in gains.tables for axis in table.axes)
        strain_is_wanted = problem.tier or tabulated or gains.slopes.get(TIER, 0) > 0
        if not strain_is_wanted:
            self._entries = [
                entry for entry in self._entries if entry.id in problem.must or _serves(entry, keys, loose)
            ]
        self._parts: dict[int, Candidate] = {}
        self._found: Solution | None = None
        for entry in self._entries:
            self._add_entry(entry)
        if problem.must - {entry.id for entry in self._entries}:
            self._program.require({}, least=1)
        self._program.require(self._sum(lambda entry: entry.price), most=problem.budget)
        self._program.require(self._sum(lambda entry: 1), most=problem.room)
        self._tier = self._limit_strain(TIER in keys or problem.tier is not None)
        self._limit_energy(loose)
        for region in problem.body.regions if problem.slots else ():
            self._limit_slots(region)

    def best(self) -> list[Candidate] | None:
        return self._search(self._score(self._gains))

    def least(self, figure: Callable[[CatalogueImplant], Number]) -> list[Candidate] | None:
        return self._search(self._sum(lambda entry: -figure(entry)))

    def _search(self, objective: Linear) -> list[Candidate] | None:
        self._found = found = self._program.maximum(objective, self._found)
        if found is None:
            return None
        self._program.require(objective, least=evaluate(objective, found))
        return [part for variable, part in self._parts.items() if found[variable]]

    def _sum(self, figure: Callable[[CatalogueImplant], Number]) -> dict[int, Number]:
        return {variable: amount for variable, part in self._parts.items() if (amount := figure(part.entry))}

    def _add_entry(self, entry: CatalogueImplant) -> None:
        distinct: dict[frozenset[tuple[Region, int]], Candidate] = {}
        for index, slots in enumerate(placements(entry, self._limbs)):
            distinct.setdefault(
                frozenset(slots_taken(entry, slots, self._limbs).items()), Candidate(entry, index, slots)
            )
        parts = {self._program.variable(): part for part in distinct.values()}
        self._parts |= parts
        if len(parts) > 1 or entry.id in self._problem.must:
            self._program.require(dict.fromkeys(parts, 1), int(entry.id in self._problem.must), 1)

    def _limit_strain(self, tier_counts: bool) -> Linear:
        """Returns the tier: a step for each threshold, taken exactly when the strain is past it."""
        problem, program = self._problem, self._program
        added = self._sum(lambda entry: entry.strain)
        most = problem.strain + sum(entry.strain for entry in self._entries)
        if problem.max_strain is not None:
            program.require(added, most=problem.max_strain - problem.strain)
            most = min(most, problem.max_strain)
        if not tier_counts:
            return {}
        passed = [limit for limit in TIER_LIMITS if limit < most]
        steps = [program.variable() for _ in passed]
        tops, floors = [*passed, most], [0, *(limit + 1 for limit in passed)]
        for ends, side in ((tops, "most"), (floors, "least")):
            rises = {step: low - high for step, (low, high) in zip(steps, pairwise(ends), strict=True)}
            program.require(added | rises, **{side: ends[0] - problem.strain})
        for lower, higher in pairwise(steps):
            program.require({lower: 1, higher: -1}, least=0)
        program.require(dict.fromkeys(steps, 1), problem.tier, problem.tier)
        return dict.fromkeys(steps, 1)

    def _limit_energy(self, loose: bool) -> None:
        problem, program = self._problem, self._program
        if problem.energy is None:
            return
        now = balance(problem.body.implants)
        if not loose:
            program.require(
                self._sum(lambda e: energy_range(e).highest), most=problem.energy.highest - now.highest
            )
        elif not problem.one_at_a_time:
            room = problem.energy.highest - problem.energy.lowest - (now.highest - now.lowest)
            program.require(
                self._sum(lambda entry: energy_range(entry).highest - energy_range(entry).lowest), most=room
            )
        if not problem.one_at_a_time:
            program.require(
                self._sum(lambda entry: energy_range(entry).lowest), problem.energy.lowest - now.lowest
            )
            return
        drawn, draws = [switched_draw(implant) for implant in problem.body.implants], self._sum(switched_draw)
        largest_draw = program.variable(int(max([0, *drawn, *draws.values()])))
        program.require({largest_draw: 1}, least=max(drawn, default=0))
        for variable, draw in draws.items():
            program.require({largest_draw: 1, variable: -draw}, least=0)
        steady = self._sum(lambda entry: energy_range(entry).lowest + switched_draw(entry))
        program.require(steady | {largest_draw: -1}, problem.energy.lowest - now.lowest - sum(drawn))

    def _limit_slots(self, region: Region) -> None:
        body, limbs, program = self._problem.body, self._limbs, self._program
        fixed = f"slots.{region}" in body.overrides
        load: dict[int, Number] = {}
        guests: dict[int, Number] = {}
        hosts = []
        for variable, (entry, _, slots) in self._parts.items():
            taken = slots_taken(entry, slots, limbs, body.hosted).get(region, 0)
            added = sum(n for named, n in entry.adds_slots.items() if region in counted_in(named, limbs))
            load[variable] = taken if fixed else taken - added
            if region in hosted_regions(entry, slots, limbs):
                hosts.append(variable)
            elif taken:
                guests[variable] = taken
        if hosts and region not in body.hosted:
            inside = sum(slots_taken(i, i.slots, limbs).get(region, 0) for i in body.implants if not i.hosts)
            most = int(inside + sum(guests.values()))
            spared = program.variable(most)
            program.require(guests | {spared: -1}, least=-inside)
            program.require(dict.fromkeys(hosts, most) | {spared: -1}, least=0)
            load[spared] = -1
        program.require(load, most=body.regions[region].free)

    def _total(self, factors: Mapping[str, Number]) -> dict[int, Number]:
        effects = self._sum(lambda entry: sum(factors.get(key, 0) * n for key, n in entry.effects.items()))
        return effects | dict.fromkeys(self._tier, factors.get(TIER, 0))

    def _score(self, gains: Gains) -> Linear:
        program, score = self._program, self._total(gains.slopes)
        for table in gains.tables:
            cells = {program.variable(): cell for cell in table.cells}
            program.require(dict.fromkeys(cells, 1), 1, 1)
            for index, axis in enumerate(table.axes):
                program.require(self._total(axis) | {v: -cell[index] for v, cell in cells.items()}, 0, 0)
            score |= {variable: table.cells[cell] for variable, cell in cells.items()}
        return score


def _serves(entry: CatalogueImplant, keys: set[str], loose: bool) -> bool:
    """Whether the entry can improve a loadout. A passive one that draws energy can absorb a surplus."""
    balances = entry.activation == "passive" and (entry.energy < 0 if loose else entry.energy != 0)
    return balances or entry.hosts or bool(entry.adds_slots) or not keys.isdisjoint(entry.effects)
