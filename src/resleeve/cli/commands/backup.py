"""`resleeve backup`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.cli.commands.serve import DataFolder
from resleeve.cli.options import Force
from resleeve.core.errors import InputError
from resleeve.core.messages import msg


def command(
    file: Annotated[
        Path | None, typer.Argument(help="Default: a new file among the automatic backups.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--output", "-o", hidden=True)] = None,
    data: DataFolder = None,
    listing: Annotated[
        bool, typer.Option("--list", help="Only list the backups in the data folder.")
    ] = False,
    force: Force = False,
) -> None:
    """Copy the SQLite database with all campaigns, unless it is damaged. The server can keep running."""
    from resleeve.server.config import config, set_up
    from resleeve.server.store import backups

    set_up(data=data)
    backups.require_sqlite()
    if listing:
        for path in backups.listed():
            output.show(str(path))
        return
    database = config().sqlite_file
    if not (database.exists() or backups.listed()):
        raise InputError(msg("hosting.no_database"), source=str(config().data))
    target = file or out
    if target is None or target.is_dir():
        target = backups.keep("manual", target)
    elif target.exists() and (not force or (database.exists() and target.samefile(database))):
        raise InputError(msg("hosting.exists"), source=str(target))
    else:
        backups.back_up(target)
    output.show(msg("hosting.backed_up", path=str(target)))
