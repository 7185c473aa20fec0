"""The probability of each state that a script can have led to, with equal states merged."""

from array import array
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import chain
from operator import call
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resleeve.advice.odds.transitions import TALLY, Transition
from resleeve.advice.work_budget import WorkBudget

NEGLIGIBLE = 1e-22
"""A tally this unlikely is dropped. A state never is, since it might be the one that is refused."""

Ids = NDArray[np.int64]
Case = tuple[int, ...]
"""The numbers of the values that a step reads."""


class Numbering:
    """Gives each distinct value a number. Values with the same key count as one."""

    def __init__(self, key: Callable[[Any], Hashable] | None = None) -> None:
        self.values: list[Any] = []
        self._numbers: dict[Hashable, int] = {}
        self._key = key

    def number(self, value: Any) -> int:
        number = self._numbers.setdefault(self._key(value) if self._key else value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class StateDistribution:
    """A state is a few parts, which steps read and write separately, and a tally: a number that they add to.

    So a step's rule runs once for each value of what it reads, however many states share that value.
    """

    def __init__(
        self,
        parts: Mapping[str, Any],
        tally: int,
        keys: Mapping[str, Callable[[Any], Hashable] | None],
        budget: WorkBudget,
    ) -> None:
        self._budget = budget
        self._numberings = {name: Numbering(keys.get(name)) for name in parts}
        self._columns = {name: np.array([self._numberings[name].number(v)]) for name, v in parts.items()}
        self._columns[TALLY] = np.array([tally])
        self._chances: NDArray[Any] = np.ones(1)
        self._known: dict[tuple[Any, ...], dict[Case, bytes]] = {}
        self._seen: dict[Any, tuple[Numbering, dict[int, int]]] = {}

    def __len__(self) -> int:
        return len(self._chances)

    def advance(self, step: Transition) -> float | None:
        """Takes a step. Returns the chance of success, if every path made exactly one check or roll."""
        read = [self._viewed(name, step.views.get(name)) for name in step.reads]
        firsts, group = _groups([column for column, _ in read], len(self))
        cases = list(zip(*(column[firsts].tolist() for column, _ in read), strict=True)) or [()]
        rows = self._rows(step, cases, [values for _, values in read], np.bincount(group))
        table = np.frombuffer(b"".join(rows)).reshape(-1, 3 + len(step.writes))
        sizes = np.fromiter(map(len, rows), np.int64, len(rows)) // table[0].nbytes
        if step.writes in ((), step.reads) and not table[:, 2].any():
            before = (np.repeat(column[firsts], sizes) for column, _ in read)
            if all((new == old).all() for new, old in zip(table.T[3:], before, strict=False)):
                return _success(table, np.repeat(np.bincount(group, self._chances), sizes) * table[:, 0])
        counts = sizes[group]
        self._budget.count_states(int(counts.sum()))
        source = np.repeat(np.arange(len(self)), counts)
        taken = np.arange(len(source)) + np.repeat(
            (sizes.cumsum() - sizes)[group] - (counts.cumsum() - counts), counts
        )
        chances = self._chances[source] * table[:, 0][taken]
        numbers = table[:, 2:].astype(np.int64).T
        columns = {name: column[source] for name, column in self._columns.items() if name not in step.writes}
        columns |= {name: numbers[1 + index][taken] for index, name in enumerate(step.writes)}
        columns[TALLY] += numbers[0][taken]
        self._merge({name: columns[name] for name in self._columns}, chances)
        return _success(table, np.bincount(taken, chances, len(table)))

    def _rows(
        self, step: Transition, cases: Sequence[Case], sources: Sequence[list[Any] | None], shared_by: Ids
    ) -> list[bytes]:
        """Each case's moves as packed floats: the chance, the success (−1 for none), the gain, the parts."""
        known = self._known.setdefault((step.moves, step.reads), {})
        uncached = [index for index, case in enumerate(cases) if case not in known]
        self._budget.count_cases(len(cases), len(uncached))
        written, states = [self._numberings[name].number for name in step.writes], 0
        for done, index in enumerate(uncached):
            if step.costly:
                self._budget.expect_cases(done, len(uncached))
            case = cases[index]
            values = [n if source is None else source[n] for n, source in zip(case, sources, strict=True)]
            rows = [
                (chance, -1 if success is None else success, gain, *map(call, written, parts))
                for parts, gain, chance, success in step.moves(*values)
            ]
            known[case] = array("d", chain.from_iterable(rows)).tobytes()
            if step.writes and (step.writes != step.reads or rows[-1][3:] != case):
                states += len(rows) * int(shared_by[index])
                self._budget.expect_states(states)
        return [known[case] for case in cases]

    def reset(self, **values: Any) -> None:
        """Gives parts, or the tally, one value in every state."""
        numbers = {
            n: value if n == TALLY else self._numberings[n].number(value) for n, value in values.items()
        }
        self._merge(
            self._columns | {name: np.full(len(self), n) for name, n in numbers.items()}, self._chances
        )

    def chances(self, *parts: str) -> dict[tuple[Any, ...], float]:
        """The probability of each combination of these parts' values."""
        firsts, group = _groups([self._columns[part] for part in parts], len(self))
        values = ([self._numberings[part].values[n] for n in self._columns[part][firsts]] for part in parts)
        return dict(zip(zip(*values, strict=True), np.bincount(group, self._chances).tolist(), strict=True))

    def distribution(self, part: str, figure: Callable[[Any], int] = int) -> dict[int, float]:
        """The chance of each value of a figure that one part decides."""
        column, values = self._viewed(part, figure)
        lowest = int(column.min())
        sums = np.minimum(np.bincount(column - lowest, self._chances), 1.0).tolist()
        found = ((number, chance) for number, chance in enumerate(sums, lowest) if chance)
        return dict(found if values is None else sorted((values[number], chance) for number, chance in found))

    def _viewed(self, name: str, view: Callable[[Any], Hashable] | None) -> tuple[Ids, list[Any] | None]:
        """A column, and the values that its numbers stand for."""
        column = self._columns[name]
        if name == TALLY:
            return column, None
        values = self._numberings[name].values
        if view is None:
            return column, values
        views, known = self._seen.setdefault((name, view), (Numbering(), {}))
        lookup = np.zeros(len(values), dtype=np.int64)
        for number in np.flatnonzero(np.bincount(column)).tolist():
            if number not in known:
                known[number] = views.number(view(values[number]))
            lookup[number] = known[number]
        return lookup[column], views.values

    def _merge(self, columns: Mapping[str, Ids], chances: NDArray[np.float64]) -> None:
        firsts, group = _groups(list(columns.values()), len(chances))
        merged = np.bincount(group, chances)
        kept = merged > NEGLIGIBLE
        kept[0] = True
        for name, column in columns.items():
            if name != TALLY:
                kept[1:] |= np.diff(column[firsts]) != 0
        self._columns = {name: column[firsts[kept]] for name, column in columns.items()}
        self._chances = merged[kept]


def _success(table: NDArray[np.float64], chances: NDArray[Any]) -> float | None:
    return None if table[:, 1].min() < 0 else min(1.0, float(chances @ table[:, 1]))


def _groups(columns: Sequence[Ids], length: int) -> tuple[Ids, Ids]:
    """Sorts rows into groups of equal ones: a row of each group, in order, and each row's group."""
    key, size = np.zeros(length, dtype=np.int64), 1
    for column in columns:
        lowest = int(column.min())
        span = int(column.max()) - lowest + 1
        if size * span > 2**62:
            key, size = np.unique(key, return_inverse=True)[1], length
        if span > 1:
            key, size = key * span + (column - lowest), size * span
    _, firsts, group = np.unique(key, return_index=True, return_inverse=True)
    return firsts, group
