"""The output that `act` and `play` share."""

from collections.abc import Iterable
from pathlib import Path

from resleeve.cli import display, output
from resleeve.core.messages import msg
from resleeve.formats.printout import printout
from resleeve.formats.reports import step_report
from resleeve.outline import outline
from resleeve.rules.common.character import Character
from resleeve.rules.table import Changes


def step_json(changes: Changes) -> str:
    return output.json_text(step_report(changes))


def show_state(character: Character, file: Path, saved: Iterable[Path]) -> None:
    laid_out = outline(character)
    print()
    display.show_vitals(printout(character.name, laid_out._replace(sections=()), output.language()))
    display.show_pending(laid_out, str(file))
    for path in saved:
        output.show(msg("cli.saved", path=str(path)), "faint")
