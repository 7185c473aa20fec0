"""Finds the command, runs it, and turns what goes wrong into words and an exit status."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from resleeve import __version__
from resleeve.cli import output
from resleeve.cli.commands import COMMANDS, module_of
from resleeve.core.errors import InputError, Refused, ResleeveError
from resleeve.core.messages import msg


def main(arguments: Sequence[str] | None = None) -> int:
    output.prepare_streams()
    try:
        try:
            _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except ResleeveError as error:
        output.complain(error.message)
        return output.REFUSED if isinstance(error, Refused) else output.UNREADABLE
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _run(arguments: list[str]) -> None:
    output.choose_language(None)
    arguments = _take_language(arguments)
    wanted = [name for name in arguments[:1] if name in COMMANDS]
    build(wanted or COMMANDS)(arguments, prog_name="resleeve")


def _take_language(arguments: list[str]) -> list[str]:
    """`--language` may stand anywhere, with any command."""
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            return [*rest, word, *words]
        option, has_value, value = word.partition("=")
        if option != "--language":
            rest.append(word)
        elif chosen := value if has_value else next(words, ""):
            output.choose_language(chosen)
        else:
            raise InputError(msg("input.missing"), source=option)
    return rest


def build(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown")
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_resleeve)
    for name in names:
        try:
            module = module_of(name)
        except ModuleNotFoundError as error:
            if not str(error.name).startswith("resleeve.cli.commands."):
                raise
            continue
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
