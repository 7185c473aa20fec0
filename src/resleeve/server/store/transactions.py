"""Transactions, and the errors that people get when the database fails."""

import errno
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InterfaceError, InternalError, OperationalError, connection, transaction

from resleeve.core.messages import msg
from resleeve.server.errors import DiskFull, Unavailable
from resleeve.server.store.connection import WAIT_SECONDS

CHANNEL = "resleeve"
PROCESS = secrets.token_hex(8)
"""Marks this process's notifications on PostgreSQL's channel."""

# SQLite's own way to wait for a writer is to sleep and look again, which is slow and not fair.
_writer = threading.RLock()
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_FSYNC", "53100")
_FAILURES = (OperationalError, InterfaceError, InternalError, sqlite3.OperationalError)


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def atomic() -> Iterator[None]:
    """A writing transaction. SQLite has one at a time for all campaigns, so keep long work outside."""
    queued = is_sqlite()
    if queued and not _writer.acquire(timeout=2 * WAIT_SECONDS):
        raise Unavailable(msg("server.unavailable"))
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _writer.release()


def notify_other_processes(campaign_id: str) -> None:
    """PostgreSQL tells them that the campaign has changed, if and when this transaction commits."""
    if not is_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {PROCESS}"])


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and holds up no writer."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite() else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("ROLLBACK")


def storage_failure(error: BaseException) -> Unavailable | None:
    """The error for people, if this one means that the disk or the database has failed."""
    cause = error.__cause__ or error
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if code in _NO_ROOM or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return DiskFull(msg("server.disk_full"))
    if code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
        return Unavailable(msg("server.damaged"))
    return Unavailable(msg("server.unavailable")) if isinstance(error, _FAILURES) else None


@contextmanager
def explained() -> Iterator[None]:
    """For work outside a request: a storage failure becomes `Unavailable`, and the next use reconnects."""
    try:
        yield
    except (DatabaseError, InterfaceError, sqlite3.Error, OSError) as error:
        if not (failure := storage_failure(error)):
            raise
        connection.close()
        raise failure from error
