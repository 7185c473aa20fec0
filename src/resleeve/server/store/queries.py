"""The reads and writes of every action and live update, in plain SQL.

The ORM takes several times as long to build such a query as the database takes to answer it.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, models

from resleeve.server.store.models import (
    BackupsRow,
    CampaignRow,
    CharacterRow,
    EntryRow,
    MemberRow,
    RefusalRow,
    TokenRow,
)
from resleeve.server.store.transactions import is_sqlite


@cache
def _columns(table: type[models.Model]) -> list[str]:
    """Without the times, which SQLite returns as they are stored. Django loads one if it is asked for."""
    return [field.attname for field in table._meta.fields if not isinstance(field, models.DateTimeField)]


def _select(tables: Sequence[type[models.Model]], source: str, *values: Any) -> list[Any]:
    """For each row, an instance of each table, or `None` where an outer join has found nothing."""
    columns = ", ".join(f'"{table._meta.db_table}"."{name}"' for table in tables for name in _columns(table))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {source}", values)
        rows = map(iter, cursor.fetchall())
    return [tuple(_instance(table, [next(row) for _ in _columns(table)]) for table in tables) for row in rows]


def _instance(table: type[models.Model], values: list[Any]) -> models.Model | None:
    return None if values[0] is None else table.from_db(DEFAULT_DB_ALIAS, _columns(table), values)


def tokens(
    column: str, values: Collection[str]
) -> list[tuple[TokenRow, MemberRow | None, CampaignRow | None]]:
    """Those with one of these values in `id` or `digest`, each with its member and campaign."""
    source = f"""token LEFT JOIN member ON member.id = token.member_id
        LEFT JOIN campaign ON campaign.id = member.campaign_id
        WHERE token.{column} IN ({", ".join(["%s"] * len(values))})"""
    return _select((TokenRow, MemberRow, CampaignRow), source, *values) if values else []


def campaign(id: str, *, lock: bool = False) -> CampaignRow | None:
    """With `lock`, PostgreSQL makes the campaign's other writers wait until this transaction ends."""
    locking = " FOR NO KEY UPDATE" if lock and not is_sqlite() else ""
    return next((row for (row,) in _select([CampaignRow], f"campaign WHERE id = %s{locking}", id)), None)


def character_and_namesakes(id: str) -> list[tuple[CharacterRow, BackupsRow | None, CampaignRow]]:
    """A character, deleted or not, among the others of its name and campaign, oldest first."""
    source = """campaign JOIN "character" wanted ON wanted.campaign_id = campaign.id
        JOIN "character" ON "character".campaign_id = campaign.id AND "character".name = wanted.name
        LEFT JOIN character_backups ON character_id = wanted.id AND character_id = "character".id
        WHERE wanted.id = %s AND ("character".id = wanted.id OR NOT "character".deleted)
        ORDER BY "character".created, "character".id"""
    return _select((CharacterRow, BackupsRow, CampaignRow), source, id)


def entries_between(campaign_id: str, after: int, until: int, limit: int) -> list[EntryRow]:
    statement = "SELECT * FROM entry WHERE campaign_id = %s AND seq > %s AND seq <= %s ORDER BY seq LIMIT %s"
    return list(EntryRow.objects.raw(statement, [campaign_id, after, until, limit]))


def entry_with_key(key: str) -> EntryRow | None:
    return next((row for (row,) in _select([EntryRow], 'entry WHERE "key" = %s', key)), None)


def refusal(key: str) -> RefusalRow | None:
    return next((row for (row,) in _select([RefusalRow], 'refusal WHERE "key" = %s', key)), None)


def insert(row: models.Model) -> None:
    """Stores a new row whose id is a serial number, and sets that id."""
    fields = [field for field in row._meta.fields if not field.primary_key]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    returning = "" if is_sqlite() else " RETURNING id"
    with connection.cursor() as cursor:
        cursor.execute(f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({marks}){returning}', values)
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid


def rewrite_character(id: str, document: str, name: str, revision: int) -> None:
    statement = 'UPDATE "character" SET document = %s, name = %s, revision = %s WHERE id = %s'
    with connection.cursor() as cursor:
        cursor.execute(statement, [document, name, revision, id])


def advance_campaign(id: str, seq: int, new_seq: int, state: str) -> bool:
    """Sets the number of the latest entry, and the state. False if that number was no longer `seq`."""
    statement = "UPDATE campaign SET seq = %s, state = %s WHERE id = %s AND seq = %s"
    with connection.cursor() as cursor:
        cursor.execute(statement, [new_seq, state, id, seq])
        return bool(cursor.rowcount)
