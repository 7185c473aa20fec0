"""`resleeve forecast`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from resleeve.cli import output
from resleeve.cli.options import AsJson, Catalogues, ScriptPath
from resleeve.core import limits
from resleeve.core.messages import msg

if TYPE_CHECKING:
    from resleeve.games.eclipse.advice.forecast import Forecast


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Eclipse Phase characters.")],
    script: ScriptPath,
    against: Annotated[
        list[Path] | None, typer.Option(metavar="SCRIPT", help="Another adventure to compare it with.")
    ] = None,
    therapist: Annotated[
        int, typer.Option(min=0, max=limits.FIGURE, help="The skill of a therapist afterwards.")
    ] = 12,
    as_json: AsJson = False,
    catalogue: Catalogues = None,
) -> None:
    """Show what an adventure does to each ego's sanity, step by step, and how long recovery takes."""
    from resleeve.cli import advice_output
    from resleeve.cli.action_input import read_script
    from resleeve.games.eclipse.advice.forecast import forecast

    found = []
    for path in (script, *(against or ())):
        document = read_script(path)
        for file in files:
            character, actions, others = advice_output.scene(file, path, document, catalogue)
            with advice_output.refusals(as_json), document.placing():
                found.append((path, forecast(character, actions, therapist, others)))
    if as_json:
        for path, one in found:
            output.show_json({"script": str(path), **one.report()})
        return
    for path, one in found:
        output.show(msg("advice_view.titled", title=one.name, text=str(path)), "title")
        advice_output.show_steps(one.odds)
        print()
    _show_endings(found)


def _show_endings(found: "list[tuple[Path, Forecast]]") -> None:
    from resleeve.cli.advice_output import chance, spread

    head = (
        "",
        "",
        msg("advice_view.lasting_harm"),
        msg("advice_view.days_alone"),
        msg("advice_view.days_treated"),
    )
    rows = [
        (
            one.name,
            str(path),
            chance(one.lasting_harm),
            spread(one.alone),
            spread(one.treated),
        )
        for path, one in found
    ]
    output.show_table(rows, head)
    output.show(msg("advice_view.spread_help"), "faint")
