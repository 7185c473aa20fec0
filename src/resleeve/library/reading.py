"""Any file, folder or archive that holds a catalogue."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, Protocol

from resleeve.core.errors import InputError, Problem
from resleeve.core.messages import Message, msg
from resleeve.core.validation import unknown
from resleeve.formats import documents
from resleeve.formats.archives import ZIP_MARK, Member, members
from resleeve.formats.catalogue import KINDS, KINDS_OF, Catalogue, Reading

SPREADSHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
DOCUMENTS = (".yaml", ".yml", ".json")
_CHARACTER_SHEET = ".gcs"
_FILES_NAMED = 10


class Progress(Protocol):
    def __call__(self, message: Message, done: float = 0, total: float | None = None, /) -> None: ...


def silently(message: Message, done: float = 0, total: float | None = None, /) -> None:
    pass


def read_path(
    path: Path | str, *, edition: str | None = None, ruleset: str | None = None, only: str | None = None
) -> Reading:
    """`edition` picks one of the Phase Six rulebook's, and `only` one kind. Raises `InputError`."""
    if ruleset is not None and ruleset not in KINDS_OF:
        raise InputError(unknown(ruleset, KINDS_OF)).inside("ruleset")
    report: list[Message] = []
    with members(Path(path)) as files:
        found = entries_in(files, str(path), report, edition=edition, ruleset=ruleset, only=only)
        catalogue = Catalogue.gather(pair for pair in found if only in (None, pair[0]))
    return Reading(catalogue, tuple(report))


def read_file(content: bytes, name: str, ruleset: str | None = None, edition: str | None = None) -> Reading:
    """One file, such as an upload. Its ending says what it is; without a known one, its content does."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".tex":
        from resleeve.games.phasesix.rulebook import read_rulebook

        file = Member(PurePosixPath(Path(name).name), lambda: content)
        return read_rulebook([file], edition, name)
    if edition:
        raise InputError(msg("files.no_edition"), source=name)
    if suffix not in SPREADSHEETS + DOCUMENTS and suffix in _gcs_suffixes():
        from resleeve.games.eclipse.gcs.library import read_library

        catalogue, notes = read_library(content, name)
        return Reading(catalogue, tuple(notes))
    if suffix in DOCUMENTS or (suffix not in SPREADSHEETS and _is_document(content)):
        document = documents.parse(content, name)
        with document.placing():
            return Reading(Catalogue.from_data(document.data))
    from resleeve.formats.spreadsheets import read_spreadsheet

    return read_spreadsheet(content, name, ruleset)


def entries_in(
    files: Sequence[Member],
    source: str,
    report: list[Message],
    *,
    edition: str | None = None,
    ruleset: str | None = None,
    only: str | None = None,
    progress: Progress = silently,
) -> Iterator[tuple[str, Any]]:
    """File by file, so that a large library is never in memory at once.

    A folder or archive holds rulebook data, or GCS lists and templates, or else a group's own files.
    """
    if len(files) == 1 and files[0].alone:
        yield from _noted(read_file(files[0].read(), source, ruleset, edition), report)
        return
    from resleeve.games.phasesix.rulebook import is_appendix, read_rulebook

    if edition or any(is_appendix(file.path) for file in files):
        progress(msg("library.progress.rulebook"))
        yield from _noted(read_rulebook(files, edition, source, only), report)
    elif gcs := _with_suffix(files, _gcs_suffixes()):
        if others := [file.path.name for file in _with_suffix(files, SPREADSHEETS + DOCUMENTS)]:
            report.append(msg("library.beside_gcs", names=others[:_FILES_NAMED]))
        yield from _gcs_entries(gcs, report, progress)
    elif own := _with_suffix(files, SPREADSHEETS + DOCUMENTS):
        for file in own:
            yield from _noted(read_file(file.read(), f"{source}/{file.path}", ruleset), report)
    else:
        raise InputError(msg("library.nothing_found"), source=source)


def _gcs_entries(files: list[Member], report: list[Message], progress: Progress) -> Iterator[tuple[str, Any]]:
    """A library of thousands of files is not refused for one that is broken."""
    lists = [file for file in files if file.path.suffix.lower() != _CHARACTER_SHEET] or files
    if sheets := len(files) - len(lists):
        report.append(msg("library.sheets_left", count=sheets))
    seen: set[int] = set()
    failures: list[InputError] = []
    for index, file in enumerate(lists):
        progress(msg("library.progress.file", name=file.path.name), index, len(lists))
        try:
            reading = read_file(file.read(), str(file.path))
        except InputError as error:
            failures.append(error)
            report.append(
                Problem(msg("library.file_left", cause=error.problems[0].describe())).describe(str(file.path))
            )
            continue
        for kind, entry in _noted(reading, report):
            if (mark := hash((kind, entry.model_dump_json()))) not in seen:
                seen.add(mark)
                yield kind, entry
    if len(failures) == len(lists):
        raise failures[0]


def _noted(reading: Reading, report: list[Message]) -> Catalogue:
    report += reading.report
    return reading.catalogue


def _gcs_suffixes() -> Sequence[str]:
    from resleeve.games.eclipse.gcs.library import SUFFIXES

    return tuple(SUFFIXES)


def _with_suffix(files: Sequence[Member], suffixes: Sequence[str]) -> list[Member]:
    return [file for file in files if file.path.suffix.lower() in suffixes]


def _is_document(content: bytes) -> bool:
    start = content[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n")
    keys = (f"\n{kind}:".encode() for kind in KINDS)
    return not content.startswith(ZIP_MARK) and (
        start[:1] == b"{" or any(key in b"\n" + start for key in keys)
    )
