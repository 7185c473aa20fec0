"""The part of JavaScript in which GCS writes attribute formulas. Nothing else in a file is ever run."""

from resleeve.rules.gurps.script.grammar import compiled
from resleeve.rules.gurps.script.runtime import Scope, Unrunnable, evaluate

__all__ = ["Scope", "Unrunnable", "compiled", "evaluate"]
