"""`resleeve schema`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli.options import GAMES, AsJson


def command(
    ruleset: Annotated[str | None, typer.Argument(help=f"{GAMES}. Default: all.")] = None,
    out: Annotated[Path | None, typer.Option("--output", "-o", help="Write it to this file.")] = None,
    as_json: AsJson = True,
) -> None:
    """Print the JSON Schema of character files, with which an editor checks and completes them."""
    from resleeve.formats.documents import dump
    from resleeve.formats.files import write_atomically
    from resleeve.formats.schema import character_schema

    text = dump(character_schema(ruleset), "json")
    if out:
        write_atomically(out, text)
    else:
        print(text, end="")
