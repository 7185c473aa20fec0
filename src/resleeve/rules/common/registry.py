"""Collects a game's actions from the modules that define them."""

from types import ModuleType
from typing import Any

from resleeve.rules.common.action import Action


def actions_in(*modules: ModuleType) -> tuple[type[Action[Any]], ...]:
    """Every class in these modules that declares an action's name, in the order of their definitions."""
    return tuple(
        found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, type) and found.__module__ == module.__name__ and "do" in vars(found)
    )
