"""`resleeve import`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.cli.options import AsJson
from resleeve.core.errors import Refused
from resleeve.core.messages import msg


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.gcs", help="A newer copy of the character, from GCS.")
    ],
    into: Annotated[Path, typer.Argument(metavar="CHARACTER", help="The character's YAML or JSON file.")],
    save: Annotated[bool, typer.Option("--save", help="Apply the differences, not just show them.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what a newer copy from GCS would change in a character. Play state is always kept."""
    from resleeve.cli import converting
    from resleeve.formats import documents
    from resleeve.formats.character_files import load_character, save_character
    from resleeve.formats.files import locked
    from resleeve.games.eclipse.gcs.reimport import update
    from resleeve.rules.eclipse.character import EclipseCharacter

    with locked([into] if save else []):
        current, document = load_character(into), documents.read(file)
        if not isinstance(current, EclipseCharacter):
            raise Refused(msg("cli.only_eclipse", name=current.name))
        with document.placing():
            newer = update(current, document.data)
        if saved := save and newer.character != current:
            save_character(newer.character, into)
    if as_json:
        differences = [difference._asdict() for difference in newer.differences]
        notes = {"notes": newer.remarks, "kept": newer.kept, "conflicts": newer.conflicts}
        output.show_json({"differences": differences, **notes, "saved": saved})
        return
    converting.show_update(newer)
    if saved or newer.differences:
        output.show(msg("gcs.cli.written", path=str(into)) if saved else msg("gcs.cli.not_saved"), "strong")
