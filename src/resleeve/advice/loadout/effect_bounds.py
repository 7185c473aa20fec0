"""The range of each effect's total within a problem's limits."""

from collections.abc import Sequence

from resleeve.advice.loadout.gains import TIER
from resleeve.advice.loadout.problem import LoadoutProblem
from resleeve.core.model import Number
from resleeve.rules.implants.body import strain_tier
from resleeve.rules.implants.implant import CatalogueImplant


def ranges(problem: LoadoutProblem) -> dict[str, range]:
    offered, having = problem.offered(), dict[str, list[CatalogueImplant]]()
    for entry in offered:
        for key in entry.effects:
            having.setdefault(key, []).append(entry)
    spans = {
        key: range(-_most(problem, found, key, -1), _most(problem, found, key, 1) + 1)
        for key, found in having.items()
    }
    heaviest = problem.strain + sum(entry.strain for entry in offered)
    if problem.max_strain is not None:
        heaviest = max(problem.strain, min(heaviest, problem.max_strain))
    return spans | {TIER: range(strain_tier(problem.strain), strain_tier(heaviest) + 1)}


def _most(problem: LoadoutProblem, entries: Sequence[CatalogueImplant], key: str, sign: int) -> int:
    useful = [(entry, amount) for entry in entries if (amount := sign * entry.effects[key]) > 0]
    strain_left = None if problem.max_strain is None else problem.max_strain - problem.strain
    by_strain = _knapsack([(amount, entry.strain) for entry, amount in useful], strain_left)
    return min(by_strain, _knapsack([(amount, entry.price) for entry, amount in useful], problem.budget))


def _knapsack(items: Sequence[tuple[int, Number]], room: Number | None) -> int:
    """No choice of (amount, cost) items within `room` gives more than this."""
    total, left = 0, float("inf") if room is None else float(room)
    for amount, cost in sorted(items, key=lambda item: float(item[1]) / item[0]):
        total, left = total + amount, left - float(cost)
        if left < -1:  # well past it, whatever was rounded
            break
    return total
