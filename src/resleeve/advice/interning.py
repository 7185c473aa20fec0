"""Keeps one copy of each implant, row or morph that many states hold."""

from typing import Any

from resleeve.core.model import Model


class Interner:
    """An action shares the parts that it leaves alone, but one that `overwrites` may build them all anew."""

    def __init__(self) -> None:
        self._known: dict[Model, Model] = {}

    def __call__(self, value: Any) -> Any:
        """An equal value, made of parts that were seen before."""
        if isinstance(value, tuple):
            return tuple(map(self, value))
        if not isinstance(value, Model):
            return value
        if (known := self._known.get(value)) is None:
            known = value.replace(**{name: self(getattr(value, name)) for name in value.model_fields_set})
            self._known[known] = known
        return known
