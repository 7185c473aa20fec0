"""How long a sheet takes: computed, laid out, printed, and from a cold command."""

import compileall
import json
import subprocess
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import resleeve
from benchmarks.common import COMMAND, Measurement, median_ms
from resleeve.formats.character_files import save_character
from resleeve.formats.characters import from_document, to_document
from resleeve.formats.pdf import render_pdf
from resleeve.library.starter import ready_characters
from resleeve.outline import outline
from resleeve.rules.games import RULESETS, sheet

REPEAT = 200


def fresh_ms(work, character) -> float:
    """Each call gets a character that was just read and differs from the others, so no cache answers."""
    document = to_document(character)
    copies = iter([from_document({**document, "notes": str(number)}) for number in range(REPEAT + 1)])
    return median_ms(lambda: work(next(copies)), REPEAT)


def command_ms(*command) -> float:
    return median_ms(partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True), 11)


def run() -> Iterable[Measurement]:
    compileall.compile_dir(Path(resleeve.__file__).parent, quiet=1)  # as any installation does
    floor = command_ms(sys.executable, "-c", "import typer, yaml; from pydantic import BaseModel, Field")
    yield Measurement("Python, importing only Typer, Pydantic and PyYAML", floor, "ms", note="baseline")
    for ruleset in RULESETS:
        character = max(ready_characters(ruleset).values(), key=lambda one: len(json.dumps(one.to_data())))
        note = f"{character.name}, the largest ready character"
        computed = fresh_ms(lambda one: sheet(one).report(), character)
        yield Measurement(f"{ruleset}: a sheet is computed", computed, "ms", note=note)
        figures = fresh_ms(lambda one: sheet(one).figures(), character)
        yield Measurement(f"{ruleset}: its figures alone", figures, "ms", note="no warnings or breakdowns")
        yield Measurement(f"{ruleset}: the sheet laid out", fresh_ms(outline, character), "ms")
        yield Measurement(f"{ruleset}: a PDF", median_ms(partial(render_pdf, character), 5), "ms")
        with TemporaryDirectory() as folder:
            save_character(character, file := Path(folder, "character.yaml"))
            for flags in ((), ("--json",)):
                name = " ".join((f"{ruleset}: resleeve sheet", *flags))
                taken = command_ms(COMMAND, "sheet", file, *flags)
                yield Measurement(name, taken, "ms", at_most=500, note="wall time of a new process")
