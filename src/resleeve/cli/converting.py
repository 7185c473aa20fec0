"""The work of `resleeve convert` and `resleeve import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from resleeve.cli import output
from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.validation import unknown
from resleeve.formats import documents
from resleeve.games.eclipse.gcs.convert import ChangedFigure, Conversion, Corrections, Placement, convert
from resleeve.games.eclipse.gcs.outline import trait_label
from resleeve.games.eclipse.gcs.reimport import Update
from resleeve.games.eclipse.gcs.trait_placement import Side


def converted(file: Path, to_ego: list[str], to_morph: list[str], cha: int | None, kind: Any) -> Conversion:
    document = documents.read(file)
    with document.placing():
        proposal = convert(document.data)
        if not (to_ego or to_morph or kind) and cha is None:
            return proposal
        movable = [one for one in proposal.placements if one.side != "attributes"]
        sides = _sides(movable, to_ego, "ego") | _sides(movable, to_morph, "morph")
        return convert(document.data, Corrections(sides, cha, kind))


def _sides(placements: Sequence[Placement], names: list[str], side: Side) -> dict[str, Side]:
    sides: dict[str, Side] = {}
    for name in names:
        found = [
            trait.id for trait, *_ in placements if name == trait.id or name.lower() == trait.title.lower()
        ]
        if not found:
            raise InputError(unknown(name, (one.trait.title for one in placements)), source=f"--{side}")
        sides |= dict.fromkeys(found, side)
    return sides


def report(conversion: Conversion) -> dict[str, Any]:
    traits = [
        {"id": trait.id, "name": trait.title, "points": points, "to": side, "sure": sure}
        for trait, points, side, sure in conversion.placements
    ]
    return {
        "name": conversion.character.name,
        "traits": traits,
        "on_cha": conversion.on_cha,
        "points": [change._asdict() for change in conversion.points],
        "changed": [change._asdict() for change in conversion.figures],
        "notes": conversion.notes,
    }


def _heading(title: Message) -> None:
    output.show()
    output.show(title, "title")


def _changes(title: Message, changes: Sequence[ChangedFigure]) -> None:
    if changes:
        _heading(title)
        output.show_table(changes, ("", msg("gcs.before"), msg("gcs.after")), indent=2)


def _notes(notes: Sequence[Message], heading: str = "gcs.worth_knowing") -> None:
    if notes:
        _heading(msg(heading))
    for note in notes:
        output.show("  " + output.words(note))


def show_conversion(conversion: Conversion) -> None:
    output.show(conversion.character.name, "strong")
    for side in ("ego", "morph", "attributes"):
        rows = [
            (trait_label(trait), points, "" if sure else msg("gcs.a_guess"))
            for trait, points, where, sure in conversion.placements
            if where == side
        ]
        if rows:
            _heading(msg(f"gcs.goes_to.{side}"))
            output.show_table(rows, indent=2)
    if conversion.on_cha:
        _heading(msg("gcs.on_cha"))
        output.show("  " + output.words(conversion.on_cha))
    _changes(msg("gcs.changed_figures"), conversion.figures)
    _changes(msg("gcs.changed_points"), conversion.points)
    _notes(conversion.notes)
    output.show()
    if conversion.placements:
        output.show(msg("gcs.cli.how_to_correct"), "faint")


def show_update(update: Update) -> None:
    if update.differences:
        output.show_table(update.differences, ("", "", msg("gcs.before"), msg("gcs.after")))
    else:
        output.show(msg("gcs.no_differences"))
    _notes(update.conflicts, "gcs.heading.conflicts")
    _notes(update.kept, "gcs.heading.kept")
    _notes(update.remarks)
