"""Every action of the game."""

from typing import Any

from resleeve.rules.common.action import Action
from resleeve.rules.common.edits import EDITS
from resleeve.rules.eclipse.actions import (
    advancement,
    attacks,
    backups,
    care,
    days,
    fight,
    frights,
    gear,
    injury,
    mind,
    rolling,
    sleeves,
    traits,
)
from resleeve.rules.implants.actions import IMPLANT_ACTIONS

_MODULES = (
    rolling,
    mind,
    frights,
    days,
    care,
    sleeves,
    backups,
    fight,
    attacks,
    injury,
    advancement,
    traits,
    gear,
)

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
