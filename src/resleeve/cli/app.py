"""The commands as one Typer application."""

from collections.abc import Iterable
from typing import Annotated

import typer

from resleeve import __version__
from resleeve.cli.commands import COMMANDS, module_of


def build(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown")
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_resleeve)
    for name in names:
        module = module_of(name)
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=COMMANDS[name], no_args_is_help=True)
        else:
            app.command(name, rich_help_panel=COMMANDS[name])(module.command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"resleeve {__version__}")
        raise typer.Exit


def _resleeve(
    language: Annotated[
        str | None, typer.Option(metavar="en|de", help="Default: RESLEEVE_LANGUAGE, else the system's.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Plays the rules of Phase Six body modifications and GURPS Eclipse Phase, and explains every number."""
