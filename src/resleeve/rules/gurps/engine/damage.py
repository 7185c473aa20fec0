"""Damage dice, and the dice and the Basic Lift that a ST gives."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from resleeve.core.model import Number
from resleeve.rules.gurps.engine.numbers import nearest, tidy

_DICE = re.compile(r"(-)?\+?(?:(\d{0,6})[dw](\d{0,4}))?([+-]?\d{1,6})?(?:[x×*](\d{1,9}))?")


class DamageDice(NamedTuple):
    """Damage such as `2d+1` or `6dx2`."""

    dice: int = 0
    adds: int = 0
    multiplier: int = 1
    sides: int = 6

    def __str__(self) -> str:
        rolled = f"{self.dice}d{self.sides if self.sides != 6 else ''}" if self.dice else ""
        adds = (f"{self.adds:+}" if self.adds else "") if rolled else str(self.adds)
        return rolled + adds + (f"x{self.multiplier}" if self.multiplier != 1 else "")

    def plus(self, adds: int) -> "DamageDice":
        return self._replace(adds=self.adds + adds)

    def times(self, count: int) -> "DamageDice":
        return self._replace(dice=self.dice * count, adds=self.adds * count)

    def joined(self, other: "DamageDice") -> "DamageDice":
        """The sum of both. Dice of different sizes are converted to the smaller size."""
        adds = self.adds + other.adds
        if self.sides == other.sides or not (self.dice and other.dice):
            sides = self.sides if self.dice else other.sides
            return DamageDice(self.dice + other.dice, adds, self.multiplier + other.multiplier - 1, sides)
        sides = min(self.sides, other.sides)
        twice_mean = sum(one.dice * (one.sides + 1) * one.multiplier for one in (self, other))
        dice, rest = divmod(twice_mean, sides + 1)
        return DamageDice(dice, adds + nearest(Fraction(rest, 2)), 1, sides)

    def scaled(self, percent: Number) -> "DamageDice":
        """The damage raised by a percentage. A fraction of a die becomes adds."""
        share, mean = Fraction(100 + percent, 100), Fraction(self.sides + 1, 2)
        dice = max(math.trunc(self.dice * share), 0)
        adds = self.adds * share
        if self.dice * mean + self.adds >= 0:
            adds += nearest((self.dice * share - dice) * mean)
        return self._replace(dice=dice, adds=math.trunc(adds))

    def with_dice_for_adds(self) -> "DamageDice":
        """The same damage with each +7 turned into two dice, and +4 into one."""
        if self.adds <= 0:
            return self
        pairs, rest = divmod(self.adds, self.sides + 1)
        single = self.sides // 2 + 1
        more, rest = divmod(rest, single)
        return self._replace(dice=self.dice + 2 * pairs + more, adds=rest)


def dice_in(text: str) -> DamageDice | None:
    """The dice in a text, if it holds nothing else.

    >>> str(dice_in("6d6x2")), str(dice_in("-1")), dice_in("special")
    ('6dx2', '-1', None)
    """
    if not (found := _DICE.fullmatch("".join(text.lower().split()))):
        return None
    minus, count, sides, adds, multiplier = found.groups()
    sign = -1 if minus else 1
    if count is None:
        return DamageDice(0, sign * int(adds or 0), int(multiplier or 1))
    return DamageDice(sign * int(count or 1), int(adds or 0), int(multiplier or 1), max(int(sides or 6), 2))


def _steps(steps: int, steps_per_die: int) -> DamageDice:
    """The damage that many steps along the series 1d−1, 1d, 1d+1, 1d+2, 2d−1, and so on."""
    return DamageDice(steps // steps_per_die + 1, steps % steps_per_die * 4 // steps_per_die - 1)


def _basic_thrust(st: int) -> DamageDice:
    if st < 19:
        return DamageDice(1, max(st - 1, 0) // 2 - 6)
    return _steps(st - 11 - (st > 50) - max((st - 75) // 5, 0), 8)


def _basic_swing(st: int) -> DamageDice:
    if st < 10:
        return DamageDice(1, max(st - 1, 0) // 2 - 5)
    if st < 28:
        return _steps(st - 9, 4)
    return _steps(st + 9 + (st > 59) - max((st - 40) // 5, 0), 8)


# More dice and the adds, by the last digit of ST.
_TBONE = ((0, 0), (0, 0), (0, 1), (0, 1), (1, -2), (0, 2), (0, 2), (1, -1), (0, 3), (0, 3))
_TBONE_CLEAN = ((0, 0), (0, 0), (0, 1), (0, 1), (0, 1), (0, 2), (0, 2), (1, -1), (1, -1), (1, -1))


def strength_dice(st: int, swing: bool, progression: str = "basic_set") -> DamageDice:
    """The thrust or swing damage of a ST.

    >>> [str(strength_dice(13, swing)) for swing in (False, True)]
    ['1d', '2d-1']
    """
    if progression.startswith("knowing_your_own_strength"):
        st += 2 * swing
        return DamageDice(1, st - 12) if st < 12 else _steps(st - 11, 4)
    if progression == "no_school_grognard_damage":
        st += 3 * swing
        return DamageDice(1, -((14 - st) // 2)) if st < 11 else _steps(st - 11, 8)
    if progression == "thrust_equals_swing_minus_2":
        return _basic_swing(st).plus(0 if swing else -2)
    if progression == "swing_equals_thrust_plus_2":
        return _basic_thrust(st).plus(2 * swing)
    if progression == "phoenix_flame_d3":
        if st < 7:
            return DamageDice(1, (max(st, 1) + 1) // 2 - 7)
        return DamageDice(1, (st + 1) // 2 - 5, 1, 3) if st < 10 else DamageDice(st // 2 - 4, st % 2, 1, 3)
    if progression.startswith("tbone"):
        scale = (1, Fraction(3, 2)) if "1" in progression else (Fraction(2, 3), 1)
        st = math.ceil(st * scale[swing])
        more, adds = (_TBONE_CLEAN if progression.endswith("clean") else _TBONE)[st % 10]
        return DamageDice(1, st // 2 - 5) if st < 10 else DamageDice(st // 10 + more, adds)
    return _basic_swing(st) if swing else _basic_thrust(st)


def basic_lift(st: int, progression: str = "basic_set") -> Number:
    """Basic Lift in pounds."""
    if st < 1:
        return 0
    lift = Fraction(st * st, 5)
    if progression == "knowing_your_own_strength":
        tens = min(max(st // 10 - 1, 0), 20)
        lift = Fraction(2 * 10 ** (min(st - 10 * tens, 19) / 10))
        lift = Fraction(nearest(lift * 10), 10) if st <= 6 else Fraction(nearest(lift) * 10**tens)
    return tidy(nearest(lift) if lift >= 10 else lift)
