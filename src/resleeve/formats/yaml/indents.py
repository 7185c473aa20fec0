"""Reads YAML that is indented with tabs or no-break spaces, neither of which YAML allows.

Tabs are accepted where their width makes no difference to the meaning.
"""

import math
import re

from resleeve.core.errors import InputError, Problem
from resleeve.core.messages import msg
from resleeve.formats.yaml.reading import Node, read_tree

_TAB_WIDTHS = (2, 4, 8)
_INDENT = re.compile(r"^[ \t]*(?:-[ \t]+)*", re.MULTILINE)
# Text copied from a web page has no-break spaces in its indents and after its keys.
_PASTED = re.compile(r"^[- \t\xa0]*(?:\w+:\xa0+)?", re.MULTILINE)


def read_indented(text: str) -> tuple[str, Node]:
    """The text with spaces for its indents, and its tree. Raises `InputError`."""
    if "\xa0" in text:
        text = _PASTED.sub(lambda indent: indent[0].replace("\xa0", " "), text)
    try:
        return text, read_tree(text)
    except InputError as error:
        if "\t" not in text or error.problems[0].cause.code != "files.bad_yaml":
            raise
        return _with_tabs(text, error.problems[0])


def _with_tabs(text: str, first: Problem) -> tuple[str, Node]:
    """Reads the text with each usual tab width. All that succeed must give the same data."""
    readings: list[tuple[str, Node]] = []
    errors: list[InputError] = []
    for spaced in dict.fromkeys(_expanded(text, width) for width in _TAB_WIDTHS):
        try:
            readings.append((spaced, read_tree(spaced)))
        except InputError as error:
            errors.append(error)
            if error.problems[0].cause.code not in ("files.bad_yaml", "input.duplicate"):
                break  # no other width can help
    if not readings:
        raise max(errors, key=_line) from None  # the width that was meant gets furthest
    if any(tree.value != readings[0][1].value for _, tree in readings):
        raise InputError(Problem(msg("files.tabs"), where=first.where)) from None
    return readings[0]


def _expanded(text: str, width: int) -> str:
    return _INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


def _line(error: InputError) -> float:
    where = error.problems[0].where
    return float(where.values["line"]) if where else math.inf
