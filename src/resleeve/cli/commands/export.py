"""`resleeve export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.core.errors import InputError
from resleeve.core.messages import msg


class Format(StrEnum):
    gcs = "gcs"
    pdf = "pdf"
    yaml = "yaml"
    json = "json"


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A character: YAML, JSON or .gcs.")],
    to: Annotated[Format | None, typer.Option(case_sensitive=False, help="Default: by the ending.")] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: beside FILE, with the format's ending.")
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="For a PDF.")] = Paper.a4,
    portrait: Annotated[Path | None, typer.Option(help="A picture for the PDF.")] = None,
) -> None:
    """Write a character out: as a PDF to print, for GCS, or as plain YAML or JSON."""
    from resleeve.cli.exporting import as_gcs, as_pdf, character_of
    from resleeve.cli.output_files import check_not_source, readable, write_new
    from resleeve.formats.characters import to_document

    character = character_of(file)
    to = to or _format_of(out)
    target = out or file.with_suffix(f".{to}")
    check_not_source(target, file)
    content: bytes | str
    if to is Format.pdf:
        content = as_pdf(character, paper.value, portrait)
    elif to is Format.gcs:
        content = as_gcs(character)
    else:
        content = readable(to_document(character), "json" if to is Format.json else "yaml", target)
    # A file that was named is meant to be replaced. One whose name was made up here may be anything.
    write_new(target, content, force=out is not None or to is Format.pdf, cause=msg("cli.exists_name_it"))
    if target.is_file():
        output.show(msg("cli.saved", path=str(target)))


def _format_of(out: Path | None) -> Format:
    from resleeve.cli.output_files import ending_of

    ending = ending_of(out) if out else ""
    if ending not in Format.__members__:
        raise InputError(msg("cli.no_format"), source=str(out or ""))
    return Format(ending)
