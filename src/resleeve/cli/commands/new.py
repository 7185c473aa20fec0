"""`resleeve new`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from resleeve.cli import completion, output
from resleeve.cli.options import GAMES, AsJson, Catalogues, Force
from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg


def command(
    start: Annotated[
        str | None,
        typer.Argument(
            metavar="RULESET|READY|FOE",
            help=f"{GAMES} for a blank character, a ready one to copy, or a foe of the catalogue.",
            autocompletion=completion.starts,
        ),
    ] = None,
    name: Annotated[str | None, typer.Argument(help="The character's name.")] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .yaml or .json file. Default: NAME.yaml")
    ] = None,
    count: Annotated[int, typer.Option(help="How many. Their names and files are numbered.")] = 1,
    stat_block: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A foe's GURPS stat block; - for standard input.")
    ] = None,
    catalogues: Catalogues = None,
    list_ready: Annotated[bool, typer.Option("--list", help="List the ready characters.")] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a character file: blank, a copy of a ready character, or a foe."""
    import shlex

    from resleeve.cli.output_files import file_stem, write_new
    from resleeve.formats.characters import to_document
    from resleeve.formats.documents import dump, syntax_for
    from resleeve.library.foes import stem_of
    from resleeve.library.new_characters import new_characters
    from resleeve.library.reading import read_path

    if list_ready:
        _list(as_json)
        return
    if start is None and stat_block is None:
        raise InputError(msg("cli.new_what"))
    text = None if stat_block is None else _text_of(stat_block)
    homebrew = tuple(read_path(path).catalogue for path in catalogues or ())
    try:
        made = new_characters(
            start, name, count, stat_block=text, homebrew=homebrew, language=output.language()
        )
    except InputError as error:
        from_file = stat_block and error.problems[0].path[:1] not in (("count",), ("name",))
        raise error.inside(source=str(stat_block) if from_file else "") from None
    path = out or Path(f"{file_stem(made[0].name if count == 1 else stem_of(made[0].name))}.yaml")
    paths = (
        [path] if count == 1 else [path.parent / f"{path.stem}-{n + 1}{path.suffix}" for n in range(count)]
    )
    if count > 1 and not force and (taken := next((one for one in paths if one.exists()), None)):
        raise InputError(msg("cli.exists"), source=str(taken))
    for character, path in zip(made, paths, strict=True):
        write_new(path, dump(to_document(character), syntax_for(path)), force)
        if as_json:
            output.show_json({"file": str(path), "ruleset": character.ruleset, "name": character.name})
        else:
            output.show(msg("cli.made", path=str(path), typed=shlex.quote(str(path))))


def _text_of(path: Path) -> str:
    from resleeve.formats.files import decode, read_bytes

    content = sys.stdin.buffer.read(limits.FILE_BYTES) if str(path) == "-" else read_bytes(path)
    return decode(content, str(path))


def _list(as_json: bool) -> None:
    from resleeve.library.starter import ready_characters
    from resleeve.outline import outline

    rows = [(key, one.ruleset, one.name, outline(one).subtitle) for key, one in ready_characters().items()]
    if as_json:
        output.show_json([dict(zip(("id", "ruleset", "name", "about"), row, strict=True)) for row in rows])
    else:
        output.show_table(rows)
