"""Quick Contests and reaction rolls."""

from bisect import bisect_left
from typing import Literal, get_args

from resleeve.core.messages import Message, msg
from resleeve.rules.gurps.play.success import margin

Reaction = Literal["disastrous", "very_bad", "bad", "poor", "neutral", "good", "very_good", "excellent"]
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)
_HIGHEST_TOTALS = (0, 3, 6, 9, 12, 15, 18)


def victory(target: int, roll: int, their_target: int, their_roll: int) -> int:
    """The margin by which a Quick Contest is won; negative if it is lost, and 0 for a tie."""
    return margin(target, roll) - margin(their_target, their_roll)


def reaction_to(total: int) -> Reaction:
    return REACTIONS[bisect_left(_HIGHEST_TOTALS, total)]


def influenced(skill: str, *, won: bool) -> Reaction:
    """The reaction that an Influence roll earns."""
    if not won:
        return "bad"
    return "very_good" if skill.casefold() == "sex appeal" else "good"


def reaction_label(reaction: Reaction) -> Message:
    return msg(f"gurps_play.reaction.{reaction}")
