"""`resleeve convert`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.cli.options import AsJson
from resleeve.cli.output_files import check_not_source, readable, write_keeping_old
from resleeve.core import limits
from resleeve.core.messages import msg
from resleeve.formats.characters import to_document
from resleeve.formats.documents import read, syntax_for
from resleeve.formats.game_files import file_formats, format_of


class Kind(StrEnum):
    biomorph = "biomorph"
    synthmorph = "synthmorph"
    pod = "pod"


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE.gcs", help="A character sheet from GCS.")],
    out: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .yaml or .json file. Without it, only the report."),
    ] = None,
    to_ego: Annotated[
        list[str] | None, typer.Option("--ego", metavar="TRAIT", help="Give this trait to the ego.")
    ] = None,
    to_morph: Annotated[
        list[str] | None, typer.Option("--morph", metavar="TRAIT", help="Give this trait to the morph.")
    ] = None,
    cha: Annotated[
        int | None,
        typer.Option(min=-limits.FIGURE, max=limits.FIGURE, help="The ego's Cha. Default: its IQ."),
    ] = None,
    kind: Annotated[Kind | None, typer.Option(help="The morph's kind. Default: by its traits.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Keep no copy of a file that is replaced.")] = False,
    as_json: AsJson = False,
) -> None:
    """Split a GURPS character from GCS into an ego and a morph, and report what that changes."""
    document = read(file)
    # A file that no format recognises is refused by the first one, which says what it lacks.
    foreign = format_of(document) or next(iter(file_formats().values()))
    with document.placing():
        conversion = foreign.convert(
            document.data, ego=to_ego or (), morph=to_morph or (), cha=cha, kind=kind and kind.value
        )
    if out:
        check_not_source(out, file)
        write_keeping_old(out, readable(to_document(conversion.character), syntax_for(out), out), force)
    if as_json:
        output.show_json({"file": out and str(out), **conversion.report})
    else:
        conversion.show()
        output.show(msg("gcs.cli.written", path=str(out)) if out else msg("gcs.cli.only_report"), "strong")
