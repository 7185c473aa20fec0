"""What a standard sheet said when it was last read, for all that play can change.

An export of ours carries the whole character along. A standard sheet does not, so without this record a
newer copy could not tell what was edited in GCS from what was changed in play.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from resleeve.core.errors import InputError
from resleeve.core.model import Model
from resleeve.core.validation import validate
from resleeve.games.eclipse.gcs.house_rules import Lists
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, PHYSICAL
from resleeve.rules.gurps.rows import walk

KEY = "baseline"
"""In the character's foreign data."""
BODY = (*PHYSICAL, "hp", "fp", "move", "size")
_OF_A_ROW = (
    *("points", "level", "base_points", "points_per_level", "self_control", "disabled", "choices"),
    *("quantity", "equipped", "carried", "uses"),
)


def every_row(lists: Sequence[Sequence[Any]]) -> Iterator[Any]:
    for rows in lists:
        for row in walk(rows):
            yield row
            yield from walk(getattr(row, "modifiers", ()))


def baseline_of(converted: EclipseCharacter) -> dict[str, Any]:
    """Defaults are left out."""
    morph = converted.morphs[0]
    rows = {row.id: _values(row, _OF_A_ROW) for row in every_row(Lists.of(converted, morph))}
    return {"ego": _values(converted.ego, tuple(EGO_COSTS)), "body": _values(morph, BODY), "rows": rows}


def _values(model: Model, fields: Sequence[str]) -> dict[str, Any]:
    others = {name: True for name in type(model).model_fields if name not in fields}
    return model.to_data(without=others)


class Baseline:
    """Each method gives a thing with the values that the sheet had, or None where they are not known."""

    def __init__(self, foreign: Mapping[str, Any]) -> None:
        self._stored = _part(foreign, KEY)
        self._rows = _part(self._stored, "rows")
        self.ids = {*self._rows, *str(foreign.get("imported", "")).split()}
        """Of the rows that the sheet had."""

    def ego(self, ego: Any) -> Any:
        return _with_values(ego, self._stored.get("ego"), tuple(EGO_COSTS))

    def body(self, morph: Any) -> Any:
        return _with_values(morph, self._stored.get("body"), BODY)

    def row(self, row: Any) -> Any:
        return _with_values(row, self._rows.get(row.id), _OF_A_ROW)


def _part(holder: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return part if isinstance(part := holder.get(key), Mapping) else {}


def _with_values(model: Model, stored: Any, fields: Sequence[str]) -> Any:
    kind = type(model)
    own = [name for name in fields if name in kind.model_fields]
    # Foreign data may hold anything, since people edit their files.
    with suppress(InputError):
        if isinstance(stored, Mapping):
            then = validate(kind, {**({"name": KEY} if "name" in kind.model_fields else {}), **stored})
            return model.replace(**{name: getattr(then, name) for name in own})
    return None
