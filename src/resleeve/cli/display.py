"""Prints sheets, pending choices and events in a terminal."""

import shlex
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len

from resleeve.cli.output import Style, language, padded, show, styled, words
from resleeve.core.messages import msg
from resleeve.formats.printout import PrintedLine, Printout
from resleeve.outline.parts import Outline
from resleeve.rules.common.events import Event
from resleeve.text import say

_LABELS = 30
_VALUES = 16


def show_printout(sheet: Printout, *, brief: bool = False) -> None:
    print(styled(_one_line(sheet.name), "title"), styled(_one_line(sheet.subtitle), "faint"), sep="  ")
    show_vitals(sheet)
    for warning in sheet.warnings:
        _wrapped("! ", warning, "bad")
    if sheet.pending:
        _block(msg("printout.pending"), sheet.pending, brief)
    for block in sheet.blocks:
        _block(block.title, block.lines, brief)


def show_vitals(sheet: Printout) -> None:
    figures = (f"{_one_line(line.label)} {styled(_one_line(line.value), line.tone)}" for line in sheet.vitals)
    print(" · ".join(figures))


def show_pending(outline: Outline, file: str, command: str = "act") -> None:
    """Each waiting choice, with the commands that settle it."""
    for row in outline.pending:
        parts = (say(part, language()) for part in (row.label, row.value, row.note or ""))
        _wrapped("? ", " ".join(filter(None, parts)), "strong")
        for button in (*([row.roll] if row.roll else []), *row.buttons):
            given = [
                f"{key}={_typed(value)}" for key, value in button.action.items() if key not in ("do", "seen")
            ]
            show(
                "    " + shlex.join(["resleeve", *command.split(), file, button.action["do"], *given]),
                "faint",
            )


def _typed(value: Any) -> str:
    from resleeve.formats.yaml.writing import write_inline  # too heavy for `resleeve sheet`

    return value if isinstance(value, str) else write_inline(value)


def show_events(events: Iterable[Event], margin: str = "") -> None:
    for event in events:
        faces = f" [{' '.join(map(str, event.faces))}]" if event.faces else ""
        _wrapped(margin, words(event.message) + faces, event.tone)
        for reason in event.why:
            _wrapped(margin + "  ", reason, "faint")


def _block(title: Any, lines: Sequence[PrintedLine], brief: bool) -> None:
    print()
    print(styled(_one_line(title), "title"))
    labels, values = [_one_line(line.label) for line in lines], [_one_line(line.value) for line in lines]
    label_width = max((cell_len(label) for label in labels if cell_len(label) <= _LABELS), default=0)
    value_width = max((cell_len(value) for value in values if cell_len(value) <= _VALUES), default=0)
    for line, label, value in zip(lines, labels, values, strict=True):
        start, value = f"  {padded(label, label_width)}  ", padded(value, value_width, right=True)
        shown = start + styled(value, "strong" if line.tone == "plain" else line.tone)
        notes = [] if brief else [note for note in (line.why, line.note) if note]
        if notes and cell_len(f"{start}{value}  {notes[0]}") <= _columns():
            shown += "  " + styled(_one_line(notes.pop(0)), "faint")
        print(shown.rstrip())
        for note in notes:
            _wrapped("      ", note, "faint")


def _one_line(message: Any) -> str:
    return words(message).replace("\n", " ").replace("\t", " ")


def _columns() -> int:
    return max(40, shutil.get_terminal_size((110, 24)).columns)


def _wrapped(margin: str, message: Any, style: Style) -> None:
    for paragraph in words(message).split("\n"):
        for line in textwrap.wrap(paragraph, _columns() - len(margin), break_on_hyphens=False):
            print(margin + styled(line, style))
            margin = " " * len(margin)
