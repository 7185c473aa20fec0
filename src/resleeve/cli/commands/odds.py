"""`resleeve odds`."""

from typing import Annotated

import typer

from resleeve.cli import output
from resleeve.cli.options import AsJson, Catalogues, CharacterPath, ScriptPath


def command(
    file: CharacterPath,
    script: ScriptPath,
    as_json: AsJson = False,
    each_step: Annotated[
        bool, typer.Option("--each-step", help="Also give the figures after each step.")
    ] = False,
    catalogue: Catalogues = None,
) -> None:
    """Work out exactly what a list of actions may come to. Nothing is rolled or saved."""
    from resleeve.advice.odds.script import odds
    from resleeve.cli import advice_output
    from resleeve.cli.action_input import read_script

    document = read_script(script)
    character, actions, others = advice_output.load_script(file, script, document, catalogue)
    with advice_output.refusals(as_json), document.placing():
        found = odds(character, actions, others, each_step=each_step)
    if as_json:
        output.show_json(found.report())
    else:
        advice_output.show_steps(found)
        advice_output.show_figures(found)
