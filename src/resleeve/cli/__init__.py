"""The `resleeve` command."""

import gc
import sys
from collections.abc import Sequence
from types import ModuleType

_BRIEF_COMMANDS = ("sheet", "act", "play")


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status. Without `arguments` the process is taken to be ours alone."""
    command = sys.argv[1] if arguments is None and sys.argv[1:] else ""
    if command in _BRIEF_COMMANDS:
        _start_quickly()
    if command == "sheet":
        from resleeve.cli.piecemeal import build_models_piecemeal

        build_models_piecemeal()
    from resleeve.cli.start import run

    status = run(list(sys.argv[1:] if arguments is None else arguments))
    if command in _BRIEF_COMMANDS:
        gc.freeze()  # spares a last collection on the way out
    return status


def _start_quickly() -> None:
    """Most of such a command's time is imports. They make no garbage worth collecting."""
    gc.set_threshold(200_000)
    # Pydantic looks for plugins in the metadata of every installed package. Resleeve uses none.
    no_plugins = ModuleType("pydantic.plugin._loader")
    vars(no_plugins)["get_plugins"] = tuple
    sys.modules.setdefault(no_plugins.__name__, no_plugins)
