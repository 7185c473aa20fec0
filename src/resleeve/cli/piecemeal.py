"""For a process that only shows sheets: a model's validator is built when a file first holds such a thing.

Pydantic builds one validator for a character with all that it could hold, and most files hold a fraction.
"""

from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from resleeve.core.model import Model

_building: list[type[Model]] = []


def build_models_piecemeal() -> None:
    """Models validate as before, but from now on a JSON Schema would not describe their parts."""
    Model.__get_pydantic_core_schema__ = classmethod(_schema)  # type: ignore[method-assign, assignment]


def _schema(model: type[Model], source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    if _building:
        return core_schema.no_info_plain_validator_function(model.model_validate)
    _building.append(model)
    try:
        return handler(source)
    finally:
        _building.pop()
