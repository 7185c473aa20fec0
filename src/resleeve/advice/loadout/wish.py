"""What a player asks of the planner."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from resleeve.advice.weights import Weights
from resleeve.core import limits
from resleeve.core.errors import Invalid
from resleeve.core.messages import msg
from resleeve.core.model import Count, Model, Money, Name, Whole
from resleeve.rules.implants.body import DISCHARGE_FROM
from resleeve.rules.implants.implant import Epoch, Rarity

Names = Annotated[
    tuple[Name, ...],
    Field(max_length=limits.IMPLANTS),
    AfterValidator(lambda names: tuple(dict.fromkeys(names))),
]
Limit = Literal["budget", "strain", "energy", "slots", "rarity", "epoch", "must", "never"]
"""What can stand in a loadout's way."""


class Wish(Model):
    area = "advice"

    maximize: Weights
    budget: Money | None = None
    """By default the character's money."""
    max_strain: Count | None = None
    epoch: Epoch | None = None
    """By default the campaign's."""
    rarity: Rarity = "unique"
    """The rarest that can be had."""
    must: Names = ()
    never: Names = ()
    min_energy: Whole = 0
    max_energy: Whole = DISCHARGE_FROM - 1
    one_at_a_time: bool = False
    """Active implants that draw energy are never on together, so only the hungriest counts."""

    @model_validator(mode="after")
    def _consistent(self) -> "Wish":
        if self.min_energy > self.max_energy:
            raise Invalid(msg("input.at_most", limit=self.max_energy), "min_energy")
        return self
