"""An integer program, solved by HiGHS and then checked without rounding."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd, inf, lcm

from resleeve.advice.work_budget import Deadline, TooLarge
from resleeve.core.messages import msg
from resleeve.core.model import Number

Linear = Mapping[int, Number]
"""Coefficients by variable."""
Solution = list[int]

_OPTIONS: Mapping[str, bool | float | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.0,
    "presolve": "off",  # on a few long rows it costs more than it saves
}


def evaluate(terms: Linear, solution: Solution) -> Number:
    return sum(factor * solution[variable] for variable, factor in terms.items() if solution[variable])


def _whole(terms: Linear) -> tuple[dict[int, int], Number]:
    """The smallest whole coefficients in the same ratio, and what one unit of them stands for."""
    scale = lcm(*(factor.denominator for factor in terms.values()))
    scaled = {variable: int(factor * scale) for variable, factor in terms.items() if factor}
    common = gcd(*scaled.values()) or 1
    return {variable: factor // common for variable, factor in scaled.items()}, Fraction(common, scale)


class IntegerProgram:
    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._tops: list[int] = []
        self._rows: list[tuple[dict[int, int], float, float]] = []
        self._impossible = False

    def variable(self, top: int = 1) -> int:
        """A new whole number from 0 to `top`."""
        self._deadline.check()
        self._tops.append(top)
        return len(self._tops) - 1

    def require(self, terms: Linear, least: Number | None = None, most: Number | None = None) -> None:
        if least is None and most is None:
            return
        row, unit = _whole(terms)
        low, high = -inf if least is None else -(-least // unit), inf if most is None else most // unit
        if low > high or (not row and not low <= 0 <= high):
            self._impossible = True
        elif row:
            self._rows.append((row, low, high))

    def maximum(self, objective: Linear, start: Solution | None = None) -> Solution | None:
        """The best solution, or None if there is none. `start` is one that is known to be allowed."""
        while not self._impossible:
            found = self._solve(_whole(objective)[0], start)
            if found is None or all(low <= evaluate(row, found) <= high for row, low, high in self._rows):
                return found
            # The solver's tolerance let a cent slip through beside a price of millions.
            choices = {n: -1 if found[n] else 1 for n, top in enumerate(self._tops) if top == 1}
            self.require(choices, least=1 - sum(found[n] for n in choices))
        return None

    def _solve(self, objective: Mapping[int, int], start: Solution | None) -> Solution | None:
        # Imported here, so that a server that only shows a worker's plans does not load them.
        import highspy
        import numpy as np

        if not self._tops:
            return []
        count, highs = len(self._tops), highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in _OPTIONS.items():
            highs.setOptionValue(name, value)
        everything = np.arange(count, dtype=np.int32)
        highs.addVars(count, np.zeros(count), np.array(self._tops, dtype=float))
        highs.changeColsIntegrality(count, everything, np.ones(count, dtype=np.uint8))
        highs.changeColsCost(count, everything, np.array([-objective.get(n, 0) for n in range(count)], float))
        for row, low, high in self._rows:
            factors = np.array(list(row.values()), dtype=float)
            highs.addRow(float(low), float(high), len(row), np.array(list(row), dtype=np.int32), factors)
        if start is not None:
            highs.setSolution(count, everything, np.array(start, dtype=float))
        highs.setOptionValue("time_limit", self._deadline.check())
        highs.run()
        status = highs.getModelStatus()
        if status == highspy.HighsModelStatus.kInfeasible:
            return start
        if status != highspy.HighsModelStatus.kOptimal:
            raise TooLarge(msg("advice.refused.too_slow"))
        return [round(value) for value in highs.getSolution().col_value]
