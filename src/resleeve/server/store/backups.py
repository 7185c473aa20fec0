"""Copies of the SQLite database. Each is one consistent moment, whatever the server does meanwhile."""

import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from resleeve.core.errors import InputError, ResleeveError
from resleeve.core.messages import msg
from resleeve.formats import files
from resleeve.server.config import config
from resleeve.server.errors import DiskFull
from resleeve.server.store.connection import WAIT_SECONDS
from resleeve.server.store.transactions import explained

EVERY_SECONDS = 3600
KEPT = {"%Y%m%d%H%M%S": 6, "%Y%m%d": 7, "%Y%m": 6}
"""The newest automatic copy is kept for each of so many moments, days and months that have one."""
_STAMP = "%Y%m%d-%H%M%S"
_log = logging.getLogger(__name__)


def connect(path: Path, mode: str = "rw") -> "closing[sqlite3.Connection]":
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None))


def copy(source: Path, target: Path) -> None:
    """The target appears whole or not at all, as one file that needs no other beside it."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    with files.explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        # A copy must not take the room that the database itself needs.
        if shutil.disk_usage(target.parent).free < 2 * source.stat().st_size:
            raise DiskFull(msg("hosting.no_room", path=str(target)))
        draft.touch(mode=0o600)
    try:
        with explained(), connect(source, "ro") as original, connect(draft) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode=DELETE")
        with files.explained(target):
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep(reason: str, folder: Path | None = None) -> Path:
    """A copy that is named for the reason and the time."""
    folder = folder or config().backups
    name = f"{reason}-{datetime.now(UTC):{_STAMP}}"
    names = (name if number == 1 else f"{name}-{number}" for number in range(1, 1000))
    target = next(path for one in names if not (path := folder / f"{one}.sqlite3").exists())
    copy(config().sqlite_file, target)
    return target


def need_sqlite() -> None:
    if config().database:
        raise InputError(msg("hosting.use_pg_dump"))


def listed() -> list[Path]:
    """Newest first."""
    return sorted(config().backups.glob("*.sqlite3"), key=lambda path: path.stat().st_mtime, reverse=True)


def _automatic() -> dict[datetime, Path]:
    pattern = "auto-" + "[0-9]" * 8 + "-" + "[0-9]" * 6 + ".sqlite3"
    return {datetime.strptime(path.stem, f"auto-{_STAMP}"): path for path in config().backups.glob(pattern)}


def worth_keeping(moments: Iterable[datetime]) -> set[datetime]:
    oldest_first = sorted(moments)
    kept: set[datetime] = set()
    for period, count in KEPT.items():
        newest = {f"{moment:{period}}": moment for moment in oldest_first}
        kept.update(list(newest.values())[-count:])
    return kept


def _state(path: Path) -> object:
    """Every change to a campaign raises its number."""
    try:
        with connect(path) as database:
            return database.execute("SELECT id, seq FROM campaign ORDER BY id").fetchall()
    except sqlite3.Error:
        return None


def rotate() -> None:
    """Makes an automatic copy if anything has changed since the last, and thins out the old ones."""
    copies = _automatic()
    if _state(config().sqlite_file) == (_state(copies[max(copies)]) if copies else []):
        return
    keep("auto")
    copies = _automatic()
    for moment in copies.keys() - worth_keeping(copies):
        copies[moment].unlink(missing_ok=True)


def keep_rotating(stop: threading.Event) -> None:
    """At the start, then every hour."""
    while True:
        try:
            rotate()
        except (ResleeveError, OSError) as error:
            _log.error("no backup was made: %s", error)
        if stop.wait(EVERY_SECONDS):
            return
