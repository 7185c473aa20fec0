"""`resleeve campaign`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from resleeve.cli import output
from resleeve.cli.commands.serve import Database, DataFolder
from resleeve.cli.options import AsJson, Force
from resleeve.core.errors import InputError
from resleeve.core.messages import msg

if TYPE_CHECKING:
    from resleeve.server.services.access import Visitor

app = typer.Typer(help="List, export and import the server's campaigns. It can keep running.")


@contextmanager
def _as_owner(data: Path | None, database: str | None, *, create: bool = False) -> "Iterator[Visitor]":
    from resleeve.server.config import config, set_up

    set_up(data=data, database=database)
    from django.db import connection

    from resleeve.server.services.access import Visitor
    from resleeve.server.store import backups, transactions, upgrade

    if not (create or config().database or config().sqlite_file.exists() or backups.listed()):
        raise InputError(msg("hosting.no_database"), source=str(config().data))
    upgrade.open_database()
    with closing(connection), transactions.explained():
        yield Visitor(owner=True)


@app.command("list")
def list_(data: DataFolder = None, database: Database = None, as_json: AsJson = False) -> None:
    """Show each campaign's id, game and name."""
    with _as_owner(data, database) as owner:
        from resleeve.server.services.campaigns import accesses_of

        campaigns = [access.campaign for access in accesses_of(owner)]
    if as_json:
        output.show_json([{"id": one.id, "ruleset": one.ruleset, "name": one.name} for one in campaigns])
    else:
        output.show_table((one.id, one.ruleset, one.name) for one in campaigns)


@app.command()
def export(
    campaign: Annotated[str, typer.Argument(help="Its id or its name.")],
    out: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: its id, with .resleeve.")
    ] = None,
    data: DataFolder = None,
    database: Database = None,
    force: Force = False,
) -> None:
    """Write a whole campaign to one file, the GM's secrets included."""
    from io import BytesIO

    from resleeve.cli.output_files import write_new
    from resleeve.core.validation import unknown

    with _as_owner(data, database) as owner:
        from resleeve.server.services.campaigns import accesses_of
        from resleeve.server.transfer.export import export_campaign
        from resleeve.server.transfer.layout import SUFFIX

        accesses = accesses_of(owner)
        found = [
            access
            for access in accesses
            if campaign.casefold() in (access.campaign.id, access.campaign.name.casefold())
        ]
        if not found:
            raise InputError(unknown(campaign, [access.campaign.name for access in accesses]))
        if found[1:]:
            raise InputError(
                msg("hosting.ambiguous", name=campaign, ids=[access.campaign.id for access in found])
            )
        export_campaign(found[0], content := BytesIO())
    target = out or Path(found[0].campaign.id + SUFFIX)
    write_new(target, content.getvalue(), force)
    output.show(msg("hosting.exported", name=found[0].campaign.name, path=str(target)))


@app.command("import")
def import_(file: Path, data: DataFolder = None, database: Database = None, as_json: AsJson = False) -> None:
    """Add a campaign from its export. If it is here already, it is added as a copy."""
    from resleeve.formats.files import explained

    with explained(file):
        opened = file.open("rb")
        opened.tell()  # a zip cannot be read from a pipe
    with opened, _as_owner(data, database, create=True) as owner:
        from resleeve.server.transfer.importing import import_campaign

        campaign = import_campaign(owner, opened, str(file)).campaign
    if as_json:
        output.show_json({"id": campaign.id, "name": campaign.name})
    else:
        output.show(msg("hosting.imported", name=campaign.name, id=campaign.id))
