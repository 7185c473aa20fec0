"""Dice expressions: `3d6+2`, `2W6`, `1d-1`, `d20`, `4d6!`."""

import re
from typing import NamedTuple

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.dice.sources import Dice
from resleeve.dice.throws import Exploding, Faces, Sum, Throw

_TERM = re.compile(r"([+-])(?:([0-9]{0,6})[dw]([0-9]{0,4})(!?)|([0-9]{1,6}))(?=[+-]|$)")


class Expression(NamedTuple):
    throws: tuple[tuple[int, Throw], ...]
    """Each with its sign."""
    constant: int

    def roll(self, dice: Dice, purpose: Message | None = None) -> tuple[int, Faces]:
        total, faces = self.constant, Faces()
        for sign, throw in self.throws:
            rolled = dice.roll(throw, purpose or msg("dice.free"))
            total, faces = total + sign * sum(rolled), faces + rolled
        return total, faces


def parse(text: str) -> Expression:
    """Reads an expression. A die without sides is a d6, and `!` makes d6 explode.

    >>> parse("2W6 − 1").constant
    -1
    """
    unreadable = InputError(msg("dice.unreadable", text=text[:40]))
    if len(text) > limits.NAME or re.search(r"\d\s+\d", text):
        raise unreadable
    rest = "".join(text.lower().replace("−", "-").replace("–", "-").split())
    rest = rest if rest.startswith(("+", "-")) else "+" + rest
    throws: list[tuple[int, Throw]] = []
    constant = 0
    while rest:
        if not (term := _TERM.match(rest)):
            raise unreadable
        sign, count, sides = int(term[1] + "1"), int(term[2] or 1), int(term[3] or 6)
        if term[5]:
            constant += sign * int(term[5])
        elif not count or sides < 2 or (term[4] and sides != 6):
            raise unreadable
        else:
            throws.append((sign, Exploding(count) if term[4] else Sum(count, sides)))
        rest = rest[term.end() :]
    if not throws:
        raise unreadable
    if (count := sum(throw.count for _, throw in throws)) > limits.POOL:
        raise InputError(msg("dice.pool_too_large", count=count, limit=limits.POOL))
    return Expression(tuple(throws), constant)
