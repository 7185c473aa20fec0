"""The work of `resleeve sheet`. It imports no parser and no action, and the outline only when needed."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from resleeve.cli import output
from resleeve.core.errors import InputError, ResleeveError
from resleeve.formats import documents
from resleeve.formats.character_files import character_in, is_gcs
from resleeve.formats.reports import sheet_report

if TYPE_CHECKING:
    from resleeve.games.eclipse.gcs.sheets import GcsSheet


def show_sheets(files: Sequence[Path], *, as_json: bool, brief: bool = False, metric: bool = False) -> None:
    """A file that cannot be read does not keep the others from being shown."""
    failed = False
    for index, file in enumerate(files):
        try:
            document = documents.read(file)
            if as_json:
                _show_json(document)
            else:
                print("\n" * bool(index), end="")
                _show_readable(document, brief, metric)
        except ResleeveError as error:
            named = error if isinstance(error, InputError) else InputError(error.message, source=str(file))
            output.complain(named.message)
            failed = True
    if failed:
        raise SystemExit(output.UNREADABLE)


def _show_json(document: documents.Document) -> None:
    if is_gcs(document):
        sheet = _gcs_sheet(document)
        output.show_json({"name": sheet.name, **sheet.report()})
    else:
        output.show_json(sheet_report(character_in(document)))


def _show_readable(document: documents.Document, brief: bool, metric: bool) -> None:
    from resleeve.cli.display import show_printout
    from resleeve.formats.printout import printout
    from resleeve.outline import outline

    if is_gcs(document):
        from resleeve.games.eclipse.gcs.outline import outline as gcs_outline

        sheet = _gcs_sheet(document)
        name, laid_out = sheet.name, gcs_outline(sheet, metric=metric)
    else:
        character = character_in(document)
        name, laid_out = character.name, outline(character)
    show_printout(printout(name, laid_out, output.language()), brief=brief)


def _gcs_sheet(document: documents.Document) -> "GcsSheet":
    from resleeve.games.eclipse.gcs.sheets import read_sheet

    with document.placing():
        return read_sheet(document.data)
