"""A script: a list of actions, in YAML or JSON."""

from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg


def steps_of(data: Any) -> list[Any]:
    """The actions of a script, still as plain data. A lone action is a script of one step."""
    if isinstance(data, dict) and "do" in data:
        return [data]
    if not isinstance(data, list):
        raise InputError(msg("input.empty") if data is None else msg("files.not_a_script"))
    if len(data) > limits.SCRIPT_STEPS:
        raise InputError(msg("input.list_too_long", limit=limits.SCRIPT_STEPS))
    return [{"do": step} if isinstance(step, str) else step for step in data]
