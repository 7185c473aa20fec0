"""The table's clock (C4)."""

from typing import Annotated

from pydantic import Field

from resleeve.core import limits
from resleeve.core.model import Model


class Clock(Model):
    seconds: Annotated[int, Field(ge=0, le=limits.AMOUNT)] = 0
    """The time that has passed since the campaign began."""

    @property
    def minutes(self) -> int:
        return self.seconds // 60

    def later(self, seconds: int) -> "Clock":
        return self.replace(seconds=max(0, self.seconds + seconds))
