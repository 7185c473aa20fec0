"""For a server on SQLite: runs the automatic backups, and leaves the database as one file at exit."""

import atexit
import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from resleeve.server.config import config
from resleeve.server.store import backups, integrity

_threads: WeakKeyDictionary[BaseDatabaseWrapper, threading.Thread] = WeakKeyDictionary()
_log = logging.getLogger(__name__)


@contextmanager
def keeping_backups() -> Iterator[None]:
    """Makes the automatic backups while the block runs, and closes the database when the process ends."""
    connection_created.connect(_remember)
    # Python calls this after it has waited for the threads that serve requests, and for a running backup.
    atexit.register(_close_database)
    stop = threading.Event()
    try:
        threading.Thread(target=backups.keep_rotating, args=(stop,)).start()
        yield
    finally:
        stop.set()


def _remember(connection: BaseDatabaseWrapper, **_: Any) -> None:
    _threads[connection] = threading.current_thread()


def _close_database() -> None:
    """Moves the write-ahead log into the database. SQLite deletes the log with the last connection."""
    for connection, thread in list(_threads.items()):
        if thread is threading.current_thread() or not thread.is_alive():
            connection.inc_thread_sharing()
            connection.close()
    try:
        # A job's thread or another command may still have a connection.
        if integrity.is_set_up(config().sqlite_file):
            with integrity.connect(config().sqlite_file) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        _log.error("%s is not whole without its -wal file: %s", config().sqlite_file, error)
