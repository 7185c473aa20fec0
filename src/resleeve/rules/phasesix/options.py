"""The settings of a Phase Six campaign."""

from typing import Literal

from resleeve.core.model import Count, Money
from resleeve.rules.implants.options import ImplantOptions


class PhaseSixOptions(ImplantOptions):
    area = "phasesix"

    budget: Count = 20
    """The reputation with which a new character starts."""
    starting_money: Money = 2000
    first_aid: Literal["heals", "boosts"] = "heals"
    rest_penalty: Literal["twice", "once"] = "twice"
    magic: bool = False
    magic_level: Count = 3
    horror: bool = False
    pantheon: bool = False
    """Opens the catalogue's entries for priests. Their rules are the GM's call."""

    @property
    def extensions(self) -> tuple[str, ...]:
        return ("body_modifications", *(key for key in ("magic", "horror", "pantheon") if getattr(self, key)))
