"""The stored form of a table's state, and of a change of it."""

from collections.abc import Mapping
from typing import Any

from resleeve.core.validation import validate
from resleeve.formats.characters import version_of
from resleeve.rules.table_state import TableState

VERSION = 1


def state_data(state: TableState, *, without: dict[str, Any] | None = None) -> dict[str, Any]:
    return {"version": VERSION, **state.to_data(without=without)}


def read_state(data: Mapping[str, Any]) -> TableState:
    """Raises `InputError`."""
    version_of(data, VERSION)
    return validate(TableState, {key: value for key, value in data.items() if key != "version"})


def change_data(before: TableState, after: TableState) -> dict[str, Any] | None:
    """The parts that differ, as they were and as they are."""
    if before == after:
        return None
    same = {name: True for name, part in before if part == getattr(after, name)}
    return {"before": state_data(before, without=same), "after": state_data(after, without=same)}


def read_change(data: Mapping[str, Any]) -> tuple[TableState, TableState]:
    return read_state(data["before"]), read_state(data["after"])
