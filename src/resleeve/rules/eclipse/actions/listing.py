"""Every action of the game."""

from typing import Any

from resleeve.rules.common.action import Action
from resleeve.rules.common.edits import EDITS
from resleeve.rules.eclipse.actions import backups, care, days, frights, mind, rolling, sleeves
from resleeve.rules.implants.actions import IMPLANT_ACTIONS

_MODULES = (rolling, mind, frights, days, care, sleeves, backups)

ACTIONS: tuple[type[Action[Any]], ...] = (
    *(
        found
        for module in _MODULES
        for found in vars(module).values()
        if isinstance(found, type) and found.__module__ == module.__name__ and "do" in vars(found)
    ),
    *IMPLANT_ACTIONS,
    *EDITS,
)
