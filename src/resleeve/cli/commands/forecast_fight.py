"""`resleeve forecast-fight`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from resleeve.cli import output
from resleeve.cli.options import AsJson, Catalogues

if TYPE_CHECKING:
    from resleeve.advice.fight_forecast import Tally
    from resleeve.rules.common.character import Character


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The party.")],
    foe: Annotated[
        list[str],
        typer.Option(metavar="FOE[=COUNT]", help="A character's file, or a catalogue foe's id or name."),
    ],
    fights: Annotated[int, typer.Option(help="How many fights to play.")] = 400,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    as_json: AsJson = False,
    catalogue: Catalogues = None,
) -> None:
    """Play a fight many times, and show how it goes for the party. Nothing is saved."""
    from resleeve.advice.fight_forecast import Sample, forecast, tactic
    from resleeve.advice.trial_fight import Sides
    from resleeve.cli import advice_output
    from resleeve.cli.catalogues import progress_line
    from resleeve.core.validation import validate
    from resleeve.formats.character_files import load_character

    with advice_output.as_options():
        sample = validate(Sample, {"fights": fights, "seed": seed})
    party = [load_character(file) for file in files]
    foes = [one for word in foe for one in _foes(word, party[0], tuple(catalogue or ()))]
    with advice_output.refusals(as_json):
        sides = Sides.of(party, foes)
        if as_json:
            output.show_json(forecast(sides, sample).report())
            return
    with progress_line() as progress:
        tally = forecast(sides, sample, progress=progress)
    _show(tally)
    for sentence in tactic(party[0].ruleset):
        output.show(sentence, "faint")


def _foes(word: str, member: "Character", catalogues: tuple[Path, ...]) -> "list[Character]":
    """Copies of a file's character, or of a catalogue's foe under the options of a party's member."""
    from resleeve.advice.trial_fight import require_room
    from resleeve.cli.action_input import catalogue_set_with
    from resleeve.core.errors import InputError
    from resleeve.core.messages import msg
    from resleeve.formats.character_files import load_character
    from resleeve.library.foes import FOES, foe_characters

    name, _, digits = word.rpartition("=")
    name, count = (name, int(digits)) if name and digits.isdecimal() and len(digits) < 10 else (word, 1)
    if not count:
        raise InputError(msg("input.at_least", limit=1), source="--foe")
    require_room(count)
    if os.path.isfile(name):  # noqa: PTH113 (it never raises)
        return [load_character(Path(name))] * count
    entry = catalogue_set_with(catalogues, member.ruleset).get(FOES, name)
    made = foe_characters(member.ruleset, entry, count, language=output.language())
    return [one.replace(options=member.options) for one in made]


def _show(tally: "Tally") -> None:
    from resleeve.advice.fight_report import lines
    from resleeve.core.messages import msg

    output.show_table((line.label, line.figure, line.spread) for line in lines(tally))
    output.show(msg("fight_forecast.from_fights", fights=tally.fights))
    print()
