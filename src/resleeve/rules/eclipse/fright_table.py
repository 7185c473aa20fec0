"""The Fright Check table: the effect of each total."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from resleeve.core.messages import Message, msg
from resleeve.rules.eclipse.state import Ailment

MENTAL: tuple[Ailment, ...] = ("stunned", "panicking", "catatonic")
"""The conditions that a fright leaves on the ego. The others are the morph's."""
RETCHING_SECONDS = 25
"""Retching lasts this many seconds, less the morph's HT."""
COMA_AFTERMATH_HOURS = 6


class Amount(NamedTuple):
    """A number of d6 plus a constant."""

    dice: int = 0
    plus: int = 0


NOTHING, ONE, ONE_DIE, TWO_DICE = Amount(), Amount(plus=1), Amount(1), Amount(2)


class Effect(NamedTuple):
    """One row of the table."""

    condition: Ailment | None = None
    duration: Amount = NOTHING
    unit: Literal["seconds", "minutes", "hours", "days"] = "seconds"
    recovery: Literal["will", "ht"] | None = None
    modified: bool = False
    """The recovery roll has the Fright Check's modifiers."""
    relapse: bool = False
    fatigue: Amount = NOTHING
    injury: Amount = NOTHING
    injury_unless_ht: Amount = NOTHING
    ht_at_stake: bool = False
    """A critical failure of that HT roll costs a level of HT."""
    mental: int = 0
    delusion: int = 0
    physical: int = 0
    """`mental`, `delusion` and `physical` are points of disadvantages."""
    or_self_control: bool = False
    """A related self-control number gets one step worse in place of the mental points."""
    iq_lost: int = 0


_STUN = Effect("stunned", ONE_DIE, recovery="will", modified=True)
_FAINT = Effect("unconscious", ONE_DIE, "minutes", "ht")
_FALL = _FAINT._replace(injury_unless_ht=ONE)
_COMA = Effect("coma", ONE_DIE, "hours", "ht", relapse=True)

TABLE = {
    4: Effect("stunned", ONE),
    6: Effect("stunned", ONE, recovery="will"),
    8: _STUN._replace(duration=ONE),
    10: _STUN,
    11: _STUN._replace(duration=TWO_DICE),
    12: Effect("retching", recovery="ht"),
    13: Effect(mental=1),
    14: _STUN._replace(fatigue=ONE_DIE),
    16: _STUN._replace(mental=1),
    17: _FAINT,
    18: _FALL,
    19: _FAINT._replace(duration=TWO_DICE, injury=ONE),
    20: Effect("unconscious", Amount(4), "minutes", fatigue=ONE_DIE),
    21: Effect("panicking", ONE_DIE, "minutes", "will"),
    22: Effect(delusion=10),
    23: Effect(mental=10),
    24: Effect(physical=15),
    25: Effect(mental=10, or_self_control=True),
    26: _FALL._replace(delusion=10),
    27: _FALL._replace(mental=10),
    28: Effect("coma", Amount(plus=30), "minutes", "ht"),
    29: _COMA,
    30: Effect("catatonic", ONE_DIE, "days", "ht", relapse=True),
    31: Effect("seizure", ONE_DIE, "minutes", fatigue=ONE_DIE, injury_unless_ht=ONE_DIE, ht_at_stake=True),
    32: Effect(injury=TWO_DICE),
    33: Effect("panicking", recovery="will"),
    34: Effect(delusion=15),
    35: Effect(mental=15),
    36: Effect(physical=20),
    37: Effect(physical=30),
    38: _COMA._replace(delusion=15),
    39: _COMA._replace(mental=15),
    40: _COMA._replace(mental=15, iq_lost=1),
}
"""Each row by its lowest total."""
_FIRST_TOTALS = tuple(TABLE)


def _row(total: int) -> int:
    return _FIRST_TOTALS[bisect_right(_FIRST_TOTALS, total) - 1]


def effect_of(total: int) -> Effect:
    return TABLE[_row(total)]


def describe(total: int) -> Message:
    return msg(f"eclipse_mind.table.{_row(total)}")


def result_label(total: int) -> Message:
    return msg("eclipse_mind.event.table", total=total, effect=describe(total))
