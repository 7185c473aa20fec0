"""From what a user typed or wrote to actions."""

import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.hints import FromCatalogue, hint
from resleeve.formats import documents
from resleeve.formats.characters import blanks_as_defaults
from resleeve.formats.scripts import steps_of
from resleeve.rules.common.action import Action
from resleeve.rules.games import tag
from resleeve.rules.play import action_type, build_action

if TYPE_CHECKING:
    from resleeve.library.shelf import Shelf


@cache
def shelf_with(catalogues: tuple[Path, ...]) -> "Shelf":
    """The starter data, the installed libraries, and these files as homebrew."""
    from resleeve.library.reading import read_catalogue
    from resleeve.library.shelf import Shelf

    return Shelf(*(read_catalogue(path).catalogue for path in catalogues))


def action_from(data: Any, ruleset: str, catalogues: tuple[Path, ...] = ()) -> Action[Any]:
    """Ids and names of catalogue entries are looked up. Raises `InputError`."""
    fields = action_type(ruleset, tag(data, "do")).model_fields
    if any(
        hint(info, FromCatalogue) and not isinstance(data.get(key, {}), dict) for key, info in fields.items()
    ):
        data = shelf_with(catalogues).resolve(ruleset, data)
    return blanks_as_defaults(lambda given: build_action(ruleset, given), data)


def read_script(path: Path) -> documents.Document:
    if str(path) == "-":
        return documents.parse(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "-")
    return documents.read(path)


def actions_in(
    script: documents.Document, ruleset: str, catalogues: tuple[Path, ...] = ()
) -> list[Action[Any]]:
    actions = []
    with script.placing():
        for index, step in enumerate(steps_of(script.data)):
            try:
                actions.append(action_from(step, ruleset, catalogues))
            except InputError as error:
                raise (
                    error.inside(index) if isinstance(script.data, list) and not error.source else error
                ) from None
    return actions


def read_actions(path: Path, ruleset: str) -> list[Action[Any]]:
    """A whole script, read before any of it runs. Raises `InputError`, with the file and the line."""
    return actions_in(read_script(path), ruleset)
