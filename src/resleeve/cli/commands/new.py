"""`resleeve new`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import completion, output
from resleeve.cli.options import GAMES, AsJson, Force
from resleeve.core.errors import InputError
from resleeve.core.messages import msg


def command(
    start: Annotated[
        str | None,
        typer.Argument(
            metavar="RULESET|READY",
            help=f"{GAMES} for a blank character, or a ready one to copy.",
            autocompletion=completion.starts,
        ),
    ] = None,
    name: Annotated[str | None, typer.Argument(help="The character's name.")] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .yaml or .json file. Default: NAME.yaml")
    ] = None,
    list_ready: Annotated[bool, typer.Option("--list", help="List the ready characters.")] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a character file: blank, or a copy of a ready character."""
    import shlex

    from resleeve.cli.output_files import file_stem, write_new
    from resleeve.formats.characters import to_document
    from resleeve.formats.documents import dump, syntax_for
    from resleeve.library.new_characters import new_character

    if list_ready:
        _list(as_json)
        return
    if start is None:
        raise InputError(msg("cli.new_what"))
    character = new_character(start, name)
    path = out or Path(f"{file_stem(character.name)}.yaml")
    write_new(path, dump(to_document(character), syntax_for(path)), force)
    if as_json:
        output.show_json({"file": str(path), "ruleset": character.ruleset, "name": character.name})
    else:
        output.show(msg("cli.made", path=str(path), typed=shlex.quote(str(path))))


def _list(as_json: bool) -> None:
    from resleeve.library.starter import ready_characters
    from resleeve.outline import outline

    rows = [(key, one.ruleset, one.name, outline(one).subtitle) for key, one in ready_characters().items()]
    if as_json:
        output.show_json([dict(zip(("id", "ruleset", "name", "about"), row, strict=True)) for row in rows])
    else:
        output.show_table(rows)
