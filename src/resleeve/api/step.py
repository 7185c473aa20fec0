"""What came of an action."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from resleeve.api.character import Character


@dataclass(frozen=True, repr=False, kw_only=True)
class Step:
    """What `Character.act` returns. Printed, it tells what happened."""

    result: dict[str, Any]
    """The action's figures, as `resleeve play --json` gives them."""
    sheet: dict[str, Any]
    """The character's sheet after the action."""
    log: tuple[str, ...]
    """What happened, in words."""
    created: tuple["Character", ...]
    """Characters that the action made, such as a fork."""

    def __str__(self) -> str:
        return "\n".join(self.log)

    def __repr__(self) -> str:
        return f"<Step: {' '.join(self.log)}>"
