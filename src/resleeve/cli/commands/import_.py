"""`resleeve import`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.cli.options import AsJson
from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.formats import documents
from resleeve.formats.character_files import load_character, save_character
from resleeve.formats.files import locked
from resleeve.formats.game_files import file_formats


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.gcs", help="A newer copy of the character, from GCS.")
    ],
    into: Annotated[Path, typer.Argument(metavar="CHARACTER", help="The character's YAML or JSON file.")],
    save: Annotated[bool, typer.Option("--save", help="Apply the differences, not just show them.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what a newer copy from GCS would change in a character. Play state is always kept."""
    with locked([into] if save else []):
        current, document = load_character(into), documents.read(file)
        if (foreign := file_formats().get(current.ruleset)) is None:
            raise Refused(msg("cli.only_eclipse", name=current.name))
        with document.placing():
            newer = foreign.update(current, document.data)
        if saved := save and newer.character != current:
            save_character(newer.character, into)
    if as_json:
        output.show_json({**newer.report, "saved": saved})
        return
    newer.show()
    if saved or newer.report["differences"]:
        output.show(msg("gcs.cli.written", path=str(into)) if saved else msg("gcs.cli.not_saved"), "strong")
