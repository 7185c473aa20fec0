"""The work of `resleeve export`."""

from pathlib import Path

from resleeve.cli import output
from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.formats import documents
from resleeve.formats.character_files import character_in, is_gcs
from resleeve.formats.files import read_bytes
from resleeve.formats.pdf import Paper, render_pdf
from resleeve.rules.common.character import Character
from resleeve.rules.eclipse.character import EclipseCharacter


def character_of(file: Path) -> Character:
    document = documents.read(file)
    if not is_gcs(document):
        return character_in(document)
    from resleeve.games.eclipse.gcs.convert import import_character

    with document.placing():
        return import_character(document.data)


def as_pdf(character: Character, paper: Paper, portrait: Path | None) -> bytes:
    picture = read_bytes(portrait) if portrait else None
    try:
        return render_pdf(character, output.language(), paper, picture, warn=output.complain)
    except InputError as error:
        raise error.inside(source=str(portrait or "")) from None


def as_gcs(character: Character) -> str:
    if not isinstance(character, EclipseCharacter):
        raise Refused(msg("cli.only_eclipse", name=character.name))
    from resleeve.games.eclipse.gcs.export import export_character

    return documents.dump(export_character(character), "json")
