"""The `resleeve` command."""

import gc
import sys
from collections.abc import Sequence
from types import ModuleType

_BRIEF_COMMANDS = ("sheet", "act", "play")


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status. Without `arguments` the process is taken to be ours alone."""
    brief = arguments is None and any(word in _BRIEF_COMMANDS for word in sys.argv[1:2])
    if brief:
        _start_quickly()
    from resleeve.cli.start import run

    status = run(list(sys.argv[1:] if arguments is None else arguments))
    if brief:
        gc.freeze()  # spares a last collection on the way out
    return status


def _start_quickly() -> None:
    """Most of such a command's time is imports. They make no garbage worth collecting."""
    gc.set_threshold(200_000)
    # Pydantic looks for plugins in the metadata of every installed package. Resleeve uses none.
    no_plugins = ModuleType("pydantic.plugin._loader")
    vars(no_plugins)["get_plugins"] = tuple
    sys.modules.setdefault(no_plugins.__name__, no_plugins)
