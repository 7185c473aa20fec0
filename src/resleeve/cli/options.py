"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.core.plugins import plugins

GAMES = " or ".join(f"`{key}`" for key in plugins())
"""The games' keys, for help texts."""

CharacterPath = Annotated[Path, typer.Argument(metavar="FILE", help="A character, in YAML or JSON.")]
ScriptPath = Annotated[
    Path, typer.Argument(metavar="SCRIPT", help="A list of actions, in YAML or JSON; - for standard input.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Seed = Annotated[int | None, typer.Option(help="Makes the program's dice repeatable.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
Catalogues = Annotated[
    list[Path] | None,
    typer.Option("--catalogue", metavar="PATH", help="Also look for entries in this file or folder."),
]
