"""`resleeve restore`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.cli.commands.serve import DataFolder
from resleeve.core.messages import msg


def command(
    file: Annotated[
        Path, typer.Argument(help="A backup; `resleeve backup --list` shows the automatic ones.")
    ],
    data: DataFolder = None,
) -> None:
    """Set all campaigns back to a backup. Today's state is kept as another. The server can keep running."""
    from resleeve.server.config import set_up

    set_up(data=data)
    from resleeve.server.hosting.restoring import restore

    kept = restore(file)
    output.show(msg("hosting.restored", path=str(file)))
    if kept:
        output.show(msg("hosting.kept", path=str(kept)))
