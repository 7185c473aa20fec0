"""Puts a backup in the place of the SQLite database, in one step, also under a running server."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.formats import files
from resleeve.server.config import config
from resleeve.server.services.access import Seat
from resleeve.server.services.journal import writing
from resleeve.server.services.records import Campaign
from resleeve.server.store import backups
from resleeve.server.store.models import ARRIVING, CampaignRow
from resleeve.server.store.transactions import atomic, explained
from resleeve.server.store.upgrade import upgrade

# Entry numbers go on from beyond today's, so that open pages and streams notice. Whoever has been locked out
# or demoted since the backup stays so, and whoever has joined or signed in since stays in.
_CARRY_OVER = """
    BEGIN;
    UPDATE main.campaign AS old SET seq = max(seq, (SELECT seq + 1000 FROM now.campaign WHERE id = old.id))
        WHERE id IN (SELECT id FROM now.campaign);
    UPDATE main.member AS old SET role = (SELECT role FROM now.member WHERE id = old.id)
        WHERE id IN (SELECT id FROM now.member);
    INSERT OR IGNORE INTO main.member (id, created, campaign_id, name, role, guest, removed)
        SELECT id, created, campaign_id, name, role, guest, removed FROM now.member
        WHERE campaign_id IN (SELECT id FROM main.campaign);
    DELETE FROM main.token WHERE member_id IN (SELECT id FROM now.member)
        OR (member_id IS NULL AND EXISTS (SELECT 1 FROM main.campaign JOIN now.campaign USING (id)));
    INSERT OR REPLACE INTO main.token (id, created, digest, kind, label, expires, member_id)
        SELECT id, created, digest, kind, label, expires, member_id FROM now.token
        WHERE member_id IS NULL OR member_id IN (SELECT id FROM main.member);
    INSERT OR REPLACE INTO main.setting (name, value)
        SELECT name, value FROM now.setting WHERE name = 'owner';
    COMMIT;
"""


def restore(backup: Path) -> Path | None:
    """Returns where the state before it is kept, if there was one."""
    backups.need_sqlite()
    _check(backup)
    live = config().sqlite_file
    with files.explained(config().data):
        config().data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with explained(), TemporaryDirectory(dir=config().data) as folder:
        draft = Path(folder, "restored.sqlite3")
        backups.copy(backup, draft)
        connection.close()
        connection.settings_dict["NAME"] = draft
        try:
            upgrade(str(backup), keep_copy=False)
            kept = _put_aside(live, draft)
            _tell_every_campaign()
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live
        if live.exists():
            with backups.connect(draft) as source, backups.connect(live) as target:
                source.backup(target)
        else:
            backups.copy(draft, live)
    return kept


def _check(backup: Path) -> None:
    with files.explained(backup), backup.open("rb") as file:
        head = file.read(16)
    if head != b"SQLite format 3\0":
        code = "hosting.an_export" if head.startswith(b"PK") else "hosting.not_a_backup"
        raise InputError(msg(code), source=str(backup))
    if not _is_whole(backup):
        raise InputError(msg("hosting.damaged_backup"), source=str(backup))
    with suppress(sqlite3.Error), backups.connect(backup, "ro") as database:
        if database.execute("SELECT 1 FROM django_migrations WHERE app = 'store'").fetchone():
            return
    raise InputError(msg("hosting.not_a_backup"), source=str(backup))


def _is_whole(path: Path) -> bool:
    try:
        with backups.connect(path, "ro") as database:
            return database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.OperationalError:  # locked or unreadable, which is not the same as damaged
        raise
    except sqlite3.DatabaseError:
        return False


def _put_aside(live: Path, draft: Path) -> Path | None:
    if not live.exists():
        return None
    if not _is_whole(live):
        aside = live.with_name(f"damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3")
        for ending in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{live}{ending}").rename(f"{aside}{ending}")
        return aside
    kept = backups.keep("before-restore")
    # The tables of another release may differ, and then nothing is carried over.
    with backups.connect(draft) as database, suppress(sqlite3.OperationalError):
        database.execute("ATTACH ? AS now", [str(kept)])
        database.executescript(_CARRY_OVER)
    return kept


def _tell_every_campaign() -> None:
    with atomic():
        for row in CampaignRow.objects.exclude(seq=ARRIVING):
            with writing(Seat(Campaign.of(row), None), deleted_too=True) as journal:
                journal.add("campaign", "restore_backup", [msg("journal.backup_restored")])
