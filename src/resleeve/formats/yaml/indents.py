"""Reads YAML that is indented with tabs or no-break spaces, neither of which YAML allows.

Tabs are accepted where their width makes no difference to the meaning.
"""

import json
import math
import re
from collections.abc import Callable, Iterable
from operator import methodcaller

from resleeve.core.errors import InputError, Problem
from resleeve.core.messages import msg
from resleeve.formats.yaml.reading import Node, read_tree

_WIDTHS = (2, 4, 8)
_SYNTAX = "files.bad_yaml"
_INDENT = re.compile(r"\n((?=[- \t])[ \t]*(?:-(?:[ \t]+|(?=\n)))*)")
# Text copied from a web page has no-break spaces in its indents and after its keys.
_PASTED = re.compile(r"\n(?=.*\xa0)([- \t\xa0]*(?:\w+:\xa0+)?)")


class _Lines:
    """A text, split at what its lines begin with. Few of those beginnings differ."""

    def __init__(self, text: str, lead: re.Pattern[str]) -> None:
        self.parts = lead.split("\n" + text)
        self.leads = set(self.parts[1::2])

    def changed(self, change: Callable[[str], str]) -> str:
        parts, new = self.parts.copy(), {lead: "\n" + change(lead) for lead in self.leads}
        parts[1::2] = map(new.__getitem__, parts[1::2])
        return "".join(parts)[1:]


def read_indented(text: str) -> tuple[str, Node]:
    """The text with spaces for its indents, and its tree. Raises `InputError`."""
    if "\xa0" in text:
        text = _Lines(text, _PASTED).changed(lambda lead: lead.replace("\xa0", " "))
    try:
        return text, read_tree(text)
    except InputError as error:
        if "\t" not in text or error.problems[0].cause.code != _SYNTAX:
            raise
        return _with_tabs(text, error.problems[0])


def _with_tabs(text: str, first: Problem) -> tuple[str, Node]:
    """A large file takes long to read, so a width is passed over where it could only give the same."""
    lines = _Lines(text, _INDENT)
    readings: dict[str, Node] = {}
    faults: dict[str, InputError] = {}
    settled = []
    for width in _WIDTHS:
        if (order := _order(lines.leads, width)) in settled:
            continue
        spaced = lines.changed(methodcaller("expandtabs", width))
        if spaced in readings or spaced in faults:
            continue
        try:
            readings[spaced] = tree = read_tree(spaced)
        except InputError as fault:
            faults[spaced] = fault
            if fault.problems[0].cause.code == "input.duplicate":
                settled.append(order)
            elif fault.problems[0].cause.code != _SYNTAX:
                break
        else:
            if not _may_hold_an_indent(tree, lines.leads):
                settled.append(order)
    if not readings:
        raise max(faults.values(), key=_line) from None
    (spaced, tree), *others = readings.items()
    if any(other.value != tree.value for _, other in others):
        raise InputError(Problem(msg("files.tabs"), where=first.where)) from None
    return spaced, tree


def _order(leads: Iterable[str], width: int) -> list[int]:
    """The rank of each column at which a dash or a line's content stands. Nesting depends on no more.

    A dash counts as half a column further in, since a list need not be indented below its key.
    """
    columns: list[float] = []
    for lead in leads:
        spaced = lead.expandtabs(width)
        columns += (dash.start() + 0.5 for dash in re.finditer("-", spaced))
        columns.append(len(spaced))
    ranks = {column: rank for rank, column in enumerate(sorted({0, *columns}))}
    return [ranks[column] for column in columns]


def _may_hold_an_indent(tree: Node, leads: Iterable[str]) -> bool:
    """In a text of several lines, what was taken for an indent can be part of the text."""
    shown = json.dumps(tree.value, separators=(",", ":"))
    after_dash = any("\t" in lead.lstrip() for lead in leads)
    return '" ' in shown or "\\n " in shown or (after_dash and "- " in shown)


def _line(fault: InputError) -> float:
    """The width that was meant is the one that gets furthest."""
    where = fault.problems[0].where
    return float(where.values["line"]) if where else math.inf
