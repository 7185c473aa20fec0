"""Counts hits and critical hits from the dice, and gives their exact chances."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from resleeve.dice import Faces, Pool, Throw
from resleeve.dice.throws import CUT, Outcomes
from resleeve.rules.phasesix.dice_pool import Check

CRITICAL_FROM = 11


def grade(totals: Iterable[int], critical: int | None) -> tuple[int, tuple[int, ...]]:
    """Splits the dice that hit into the number of normal hits and each critical's extra wounds.

    >>> grade((5, 5, 14, 23), 11)
    (2, (2, 0))
    """
    extras = [-1 if critical is None or total < critical else (total - critical) // 6 for total in totals]
    return extras.count(-1), tuple(sorted((extra for extra in extras if extra >= 0), reverse=True))


@dataclass(frozen=True)
class CriticalPool(Pool):
    """A pool whose outcomes tell critical hits apart, and do not only count successes."""

    critical: int | None

    def outcomes(self) -> Outcomes:
        return _critical_outcomes(self)


@lru_cache(maxsize=64)
def _critical_outcomes(pool: CriticalPool) -> Outcomes:
    examples: dict[object, int] = {}
    die: dict[int, float] = defaultdict(float)
    for face, chance in pool.die_outcomes():
        kind = grade([face] if face >= pool.minimum else [], pool.critical)
        die[examples.setdefault(kind, face)] += chance
    rolls: dict[Faces, float] = {(): 1.0}
    for _ in range(pool.count):
        longer: dict[Faces, float] = defaultdict(float)
        for faces, so_far in rolls.items():
            for face, chance in die.items():
                if so_far * chance > CUT * 1e-5:
                    longer[tuple(sorted((*faces, face)))] += so_far * chance
        rolls = longer
    return tuple(rolls.items())


@dataclass(frozen=True)
class AttackCheck(Check):
    """The roll of an attack or a parry."""

    critical: int | None = CRITICAL_FROM
    """The total from which a hit is critical, if it can be."""

    def throws(self) -> tuple[Pool, Pool]:
        plain, destiny = (CriticalPool(pool.count, pool.minimum, self.critical) for pool in super().throws())
        return plain, destiny


@dataclass(frozen=True)
class CoverRoll(Throw):
    """One plain die for each hit."""

    cover: int

    def stopped(self, faces: Faces) -> int:
        return sum(face >= self.cover for face in faces)

    def outcomes(self) -> Outcomes:
        n, p = self.count, (7 - self.cover) / 6
        return [((6,) * k + (1,) * (n - k), comb(n, k) * p**k * (1 - p) ** (n - k)) for k in range(n + 1)]
