"""What distance and rapid fire do to a shot."""

from bisect import bisect_left
from fractions import Fraction

from resleeve.core.model import Number

_STEPS = (2, 3, 5, 7, 10, 15)
_BURSTS = (4, 8, 12, 16, 24, 49)


def range_penalty(yards: Number) -> int:
    """Nothing up to 2 yards, and six steps worse for each tenfold distance."""
    penalty, distance = 0, Fraction(yards)
    while distance > _STEPS[-1]:
        penalty, distance = penalty + 6, distance / 10
    return penalty + bisect_left(_STEPS, distance)


def burst_bonus(shots: int) -> int:
    """The bonus to hit for firing many shots at once."""
    return bisect_left(_BURSTS, shots) + (shots // 100).bit_length()


def hits(margin: int, shots: int, recoil: int) -> int:
    """Of a successful attack: one, and one more for each full multiple of the recoil in the margin."""
    return min(shots, 1 + margin // max(1, recoil))
