"""The `resleeve` command."""

from resleeve.cli.start import main

__all__ = ["main"]
