"""`resleeve sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli.options import AsJson


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Characters: YAML, JSON or .gcs.")],
    as_json: AsJson = False,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out breakdowns and rules text.")] = False,
    metric: Annotated[bool, typer.Option("--metric", help="Metric units on a GCS sheet.")] = False,
) -> None:
    """Show characters' sheets, with the reasons for each number."""
    from resleeve.cli.sheets import show_sheets

    show_sheets(files, as_json=as_json, brief=brief, metric=metric)
