"""Brings the database up to this release, and leaves one from a later release alone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import iter_modules
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.formats import catalogue, characters, files
from resleeve.server.config import config
from resleeve.server.errors import Unavailable
from resleeve.server.store import backups, integrity, migrations
from resleeve.server.store.models import SettingRow
from resleeve.server.store.transactions import explained, is_sqlite

FORMATS = {"character": characters.VERSION, "catalogue": catalogue.VERSION, "journal": 2}
"""The versions of what the tables hold as JSON. A release that raises one shuts earlier releases out."""
_LOCK = 0x7265736C


def known_migrations() -> set[str]:
    return {module.name for module in iter_modules(migrations.__path__)}


def open_database() -> None:
    """Makes or upgrades the database that the server was started with."""
    with files.explained(config().data):
        config().data.mkdir(mode=0o700, parents=True, exist_ok=True)
    if is_sqlite():
        backups.remove_drafts()
    try:
        with explained(), _alone():
            if is_sqlite():
                _create_if_new()
            upgrade(str(config().sqlite_file) if is_sqlite() else "--database")
    except Unavailable as error:
        if error.__cause__ is None:
            raise
        cause = str(error.__cause__).strip().partition("\n")[0]
        why = msg("hosting.cannot_open", why=error.message, cause=cause)
        if error.message == msg("server.damaged"):
            why = msg("hosting.advised", why=why, advice=backups.advice())
        raise Unavailable(why) from None


def _create_if_new() -> None:
    """A database that is missing or empty is new only if there are no backups of an earlier one."""
    path = config().sqlite_file
    if integrity.is_set_up(path):
        return
    if backups.listed():
        folder = str(config().backups)
        raise Unavailable(msg("hosting.lost", path=str(path), folder=folder, advice=backups.advice()))
    with files.explained(config().data):
        path.touch(mode=0o600)


def upgrade(source: str, *, keep_copy: bool = True) -> None:
    applied, formats = _versions(source)
    if applied == known_migrations() and formats == FORMATS:
        return
    if applied and keep_copy and is_sqlite():
        backups.keep("before-upgrade")
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    SettingRow(name="formats", value=json.dumps(FORMATS)).save()


def _versions(source: str) -> tuple[set[str], dict[str, Any]]:
    """The migrations that have run and the stored formats. Raises `InputError` if either is from later."""
    applied = {name for app, name in MigrationRecorder(connection).applied_migrations() if app == "store"}
    if applied - known_migrations():
        raise _newer(source, max(applied), max(known_migrations()))
    stored = (
        SettingRow.objects.filter(name="formats").values_list("value", flat=True).first() if applied else None
    )
    formats: dict[str, Any] = json.loads(stored or "{}")
    for name, version in formats.items():
        if version > FORMATS.get(name, 0):
            raise _newer(source, f"{name} {version}", f"{name} {FORMATS.get(name, 0)}")
    return applied, formats


def _newer(source: str, found: str, known: str) -> InputError:
    return InputError(msg("input.newer_version", found=found, known=known), source=source)


@contextmanager
def _alone() -> Iterator[None]:
    """A lock, so that of servers that start together only one migrates at a time."""
    if is_sqlite():
        with files.locked([config().sqlite_file]):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
    try:
        yield
    finally:
        connection.close()  # which releases the lock
