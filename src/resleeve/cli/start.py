"""Finds the command, runs it, and turns what goes wrong into words and an exit status."""

import os
import sys
from pathlib import Path

from resleeve.cli import output
from resleeve.cli.commands import COMMANDS
from resleeve.core.errors import InputError, Refused, ResleeveError
from resleeve.core.messages import msg


def run(arguments: list[str]) -> int:
    output.prepare_streams()
    try:
        try:
            _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or 0)
    except ResleeveError as error:
        output.complain(error.message)
        return output.REFUSED if isinstance(error, Refused) else output.UNREADABLE
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return output.INTERRUPTED
    except Exception:  # Python's own status for this is 1, which a script would take for a refusal
        sys.excepthook(*sys.exc_info())
        return output.CRASHED
    return 0


def _dispatch(arguments: list[str]) -> None:
    output.choose_language(None)
    arguments = _take_language(arguments)
    command, *rest = arguments or [""]
    files = [Path(word) for word in rest if word != "--json"]
    if command == "sheet" and files and not any(word.startswith("-") for word in set(rest) - {"--json"}):
        # The commonest call needs no parser, and answers sooner without importing one.
        from resleeve.cli.sheets import show_sheets

        show_sheets(files, as_json="--json" in rest)
        return
    from resleeve.cli.app import build

    build([command] if command in COMMANDS else COMMANDS)(arguments, prog_name="resleeve")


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
