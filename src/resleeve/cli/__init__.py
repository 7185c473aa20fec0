"""The `resleeve` command."""

from resleeve.cli.app import main

__all__ = ["main"]
