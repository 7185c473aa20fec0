"""Resleeve plays the rules of games in which bodies are rebuilt and replaced.

>>> import resleeve
>>> kestrel = resleeve.Character({"ruleset": "eclipse", "name": "Kestrel", "ego": {"will": 12}})
>>> kestrel.act("fright", dice=[3, 4, 2]).result["success"]
True

The names in `__all__` are the public API. Every sub-package is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from resleeve.core import messages as _messages
from resleeve.core import release as _release
from resleeve.core.errors import InputError, Refused, ResleeveError

if _TYPE_CHECKING:
    from resleeve.api.advice import find_morphs, forecast, forecast_fight, odds, plan
    from resleeve.api.character import Character, Step, load, new
    from resleeve.api.foes import foes
    from resleeve.api.stats import Stats
    from resleeve.api.table import Encounter, Table
    from resleeve.games.eclipse.stats import EclipseStats
    from resleeve.games.phasesix.stats import PhaseSixStats

__version__ = _release.VERSION
__all__ = [
    "Character",
    "EclipseStats",
    "Encounter",
    "InputError",
    "PhaseSixStats",
    "Refused",
    "ResleeveError",
    "Stats",
    "Step",
    "Table",
    "find_morphs",
    "foes",
    "forecast",
    "forecast_fight",
    "load",
    "new",
    "odds",
    "plan",
]
_MODULES = (
    "api.stats",
    "api.table",
    "api.character",
    "api.foes",
    "api.advice",
    "games.eclipse.stats",
    "games.phasesix.stats",
)


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that the command line starts without it."""
    if name not in __all__:
        raise AttributeError(f"module 'resleeve' has no attribute {name!r}")
    modules = (_import_module(f"resleeve.{module}") for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def _in_english(message: _messages.Message) -> str:
    from resleeve.text import say

    return say(message, "en")


_messages.word_with(_in_english)
