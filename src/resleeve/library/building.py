"""Makes a library from a public source or from someone's own files. Nothing is stored here."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.validation import unknown
from resleeve.formats.archives import Member, members
from resleeve.formats.catalogue import KINDS_OF
from resleeve.library.download import download, is_address
from resleeve.library.index import Library
from resleeve.library.installed import check_name
from resleeve.library.reading import Progress, entries_in, silently
from resleeve.library.sources import SOURCES

_NOTES_KEPT = 500


def build_library(name: str, origin: str | None = None, *, progress: Progress = silently) -> Library:
    """`origin` is a folder, a file or the address of a zip archive. A public library needs none."""
    check_name(name)
    if origin is None and name not in SOURCES:
        raise InputError(msg("library.no_such_source", cause=unknown(name, SOURCES)))
    if origin is not None and not is_address(origin):
        return _built(name, Path(origin), progress, pinned=False)
    with TemporaryDirectory(prefix="resleeve-") as folder:
        archive, address = Path(folder, f"{name}.zip"), origin or SOURCES[name].archive
        progress(msg("library.progress.connecting"))
        download(address, archive, progress)
        try:
            return _built(name, archive, progress, pinned=origin is None)
        except InputError as error:
            raise error.inside(source=error.source.replace(str(archive), address)) from None


def build_blob(name: str, origin: str | None = None, *, progress: Progress = silently) -> bytes:
    """The same, for a caller in another process."""
    return build_library(name, origin, progress=progress).blob()


def _built(name: str, path: Path, progress: Progress, *, pinned: bool) -> Library:
    source = SOURCES.get(name)
    report: list[Message] = []
    with members(path) as files:
        entries = entries_in(
            files, path, report, edition=source.edition if source else None, progress=progress
        )
        library = Library.of(
            name,
            entries,
            lambda: {
                "built": datetime.now(UTC).date().isoformat(),
                "commit": source.commit if source and pinned else None,
                "licence_text": _licence_text(files),
                "notes": len(report),
                "report": [note.to_json() for note in report[:_NOTES_KEPT]],
            },
        )
    kinds = library.about["counts"].keys()
    if not kinds:
        raise InputError(msg("library.nothing_found"), source=str(path))
    if source and not kinds <= set(KINDS_OF[source.ruleset]):
        raise InputError(msg("library.other_content", title=source.title), source=str(path))
    return library


def _licence_text(files: Sequence[Member]) -> str:
    found = [file for file in files if file.path.stem.upper() in ("LICENSE", "LICENCE")]
    nearest = min(found, key=lambda file: len(file.path.parts), default=None)
    return nearest.read().decode(errors="replace")[: limits.PROSE] if nearest else ""
