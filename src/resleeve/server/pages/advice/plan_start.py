"""The body and the money that a plan starts from.

The planner's form puts them into the page's address. So the list stays the same on Back or reload, while
its implants are bought and installed one by one.
"""

import hashlib
import re
from fractions import Fraction
from typing import NamedTuple

from resleeve.core.model import Number, exact
from resleeve.rules.games import game
from resleeve.rules.implants.game_interface import Augmented

_TOKEN = re.compile(r"([0-9]{1,3})-([0-9a-f]{8})-([0-9]{1,15})")


class PlanStart(NamedTuple):
    character: Augmented
    """Without the implants that were installed since."""
    funds: Number

    @staticmethod
    def now(character: Augmented) -> "PlanStart":
        return PlanStart(character, game(character.ruleset).funds(character))

    @staticmethod
    def read(token: str, character: Augmented) -> "PlanStart | None":
        """None if it is no token, or the body has changed in another way than by more implants."""
        if not (match := _TOKEN.fullmatch(token)):
            return None
        body = character.body()
        # Surgery adds an implant at the end of the list.
        earlier = character.with_body(body.with_implants(body.implants[: int(match[1])]))
        return (
            PlanStart(earlier, exact(Fraction(int(match[3]), 100))) if _digest(earlier) == match[2] else None
        )

    @property
    def token(self) -> str:
        cents = max(0, int(self.funds * 100))
        return f"{len(self.character.body().implants)}-{_digest(self.character)}-{cents}"


def _digest(character: Augmented) -> str:
    ids = [getattr(character, "sleeved", None), *(implant.id for implant in character.body().implants)]
    return hashlib.blake2b(repr(ids).encode(), digest_size=4).hexdigest()
