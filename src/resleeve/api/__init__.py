"""The Python API. Only what `resleeve/__init__.py` exports from here is public."""

from resleeve.api.advice import find_morphs, forecast, odds, plan
from resleeve.api.character import Character, load, new
from resleeve.api.step import Step

__all__ = ["Character", "Step", "find_morphs", "forecast", "load", "new", "odds", "plan"]
