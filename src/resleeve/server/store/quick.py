"""The statements of every action and page, in SQL. The ORM takes longer to build them than they run."""

import secrets
from collections.abc import Callable, Collection, Sequence
from datetime import UTC
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from django.db import connections, models
from django.db.models.base import ModelState

from resleeve.server.store.models import CampaignRow, CharacterRow, EntryRow, MemberRow, RefusalRow, TokenRow

R = TypeVar("R", bound=models.Model)

CHANNEL = "resleeve"
PROCESS = secrets.token_hex(8)
"""Marks this process's notices on PostgreSQL's channel."""

_READERS: dict[str, Callable[[Any], Any]] = {
    "BooleanField": bool,
    "DateTimeField": lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC),
}
_DEFERRED = ("action", "reply", "created", "arrived", "expires")
"""Bulky, or slow to convert. Django loads one of these if it is asked for."""


class _Shape(NamedTuple):
    table: type[models.Model]
    names: list[str]
    readers: list[tuple[str, Callable[[Any], Any]]]


@cache
def _shapes(tables: tuple[type[models.Model], ...]) -> tuple[str, list[_Shape]]:
    """The columns to select, and how to read them."""
    columns, shapes = [], []
    for table in tables:
        fields = [field for field in table._meta.fields if field.name not in _DEFERRED]
        kinds = {field.attname: field.get_internal_type() for field in fields}
        readers = [(name, _READERS[kind]) for name, kind in kinds.items() if kind in _READERS]
        columns += [f'"{table._meta.db_table}"."{field.column}"' for field in fields]
        shapes.append(_Shape(table, list(kinds), readers))
    return ", ".join(columns), shapes


def _run(statement: str, values: Sequence[Any], *, fetch: bool = False) -> Any:
    """The rows, or else the cursor. It is the driver's own: Django's is slow, and prepares nothing."""
    database = connections["default"]
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        if database.vendor == "sqlite":
            cursor = database.connection.execute(statement.replace("%s", "?"), values)
        else:
            cursor = import_module("psycopg").Cursor(database.connection).execute(statement, values)
        return cursor.fetchall() if fetch else cursor


def _select(tables: Sequence[type[models.Model]], source: str, *values: Any) -> list[list[Any]]:
    """For each row, an instance of each table, or `None` where an outer join found nothing."""
    columns, shapes = _shapes(tuple(tables))
    return [_instances(shapes, row) for row in _run(f"SELECT {columns} FROM {source}", values, fetch=True)]


def _instances(shapes: Sequence[_Shape], row: Sequence[Any]) -> list[Any]:
    instances: list[Any] = []
    for table, names, readers in shapes:
        values, row = dict(zip(names, row, strict=False)), row[len(names) :]
        if values[names[0]] is None:
            instances.append(None)
            continue
        for name, read in readers:
            values[name] = read(values[name])
        instances.append(_instance(table, values))
    return instances


def _instance(table: type[R], values: dict[str, Any]) -> R:
    """What `from_db` gives, without its signals and its checks of each field."""
    row, state = table.__new__(table), ModelState()
    state.db, state.adding = "default", False
    row.__dict__.update(values, _state=state)
    return row


def _marks(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def tokens(
    column: str, values: Collection[str]
) -> list[tuple[TokenRow, MemberRow | None, CampaignRow | None]]:
    """Those with one of these values in `id` or `digest`, each with its member and campaign."""
    source = f"""token LEFT JOIN member ON member.id = token.member_id
        LEFT JOIN campaign ON campaign.id = member.campaign_id WHERE token.{column} IN ({_marks(values)})"""
    return [(row[0], row[1], row[2]) for row in _select((TokenRow, MemberRow, CampaignRow), source, *values)]


def campaign(id: str, *, lock: bool = False) -> CampaignRow | None:
    """SQLite needs no lock here: a writing transaction has the whole database."""
    locking = " FOR NO KEY UPDATE" if lock and connections["default"].vendor == "postgresql" else ""
    return next((row[0] for row in _select([CampaignRow], f"campaign WHERE id = %s{locking}", id)), None)


def character_with_namesakes(id: str) -> list[tuple[CharacterRow, CampaignRow]]:
    """A character, deleted or not, among the others of its name and campaign, oldest first."""
    source = """campaign JOIN "character" wanted ON wanted.campaign_id = campaign.id
        JOIN "character" ON "character".campaign_id = campaign.id AND "character".name = wanted.name
        WHERE wanted.id = %s AND ("character".id = wanted.id OR NOT "character".deleted)
        ORDER BY "character".created, "character".id"""
    return [(row[0], row[1]) for row in _select((CharacterRow, CampaignRow), source, id)]


def characters(ids: Collection[str]) -> list[CharacterRow]:
    source = f'"character" WHERE id IN ({_marks(ids)})'
    return [row[0] for row in _select([CharacterRow], source, *ids)] if ids else []


def cards(campaign_id: str, columns: Sequence[str], *, deleted: bool) -> list[tuple[Any, ...]]:
    """These columns of a campaign's characters, oldest first. Django has SQLite convert its booleans."""
    source = '"character" WHERE campaign_id = %s AND deleted = %s ORDER BY created, id'
    return list(_run(f"SELECT {', '.join(columns)} FROM {source}", [campaign_id, deleted], fetch=True))


def entries_between(campaign_id: str, after: int, until: int, limit: int) -> list[EntryRow]:
    source = "entry WHERE campaign_id = %s AND seq > %s AND seq <= %s ORDER BY seq LIMIT %s"
    return [row[0] for row in _select([EntryRow], source, campaign_id, after, until, limit)]


def latest_entries(
    campaign_id: str, character_id: str | None, limit: int, *, secret_too: bool
) -> list[EntryRow]:
    wanted = "campaign_id = %s" + ("" if secret_too else " AND NOT secret")
    if character_id is None:
        source, values = f"entry WHERE {wanted} ORDER BY seq DESC", [campaign_id]
    else:
        source = f"""touch JOIN entry ON entry.id = entry_id
            WHERE {wanted} AND character_id = %s ORDER BY entry_id DESC"""
        values = [campaign_id, character_id]
    return [row[0] for row in _select([EntryRow], f"{source} LIMIT %s", *values, limit)]


def entry_with_key(key: str) -> EntryRow | None:
    return next((row[0] for row in _select([EntryRow], 'entry WHERE "key" = %s', key)), None)


def refusal(key: str) -> RefusalRow | None:
    return next((row[0] for row in _select([RefusalRow], 'refusal WHERE "key" = %s', key)), None)


def _insertion(table: str, columns: dict[str, Any]) -> tuple[str, list[Any]]:
    names = '", "'.join(columns)
    return f'INSERT INTO {table} ("{names}") VALUES ({_marks(columns)})', [*columns.values()]


def insert_entry(**columns: Any) -> EntryRow:
    database = connections["default"]
    at = database.ops.adapt_datetimefield_value(columns["at"])
    statement, values = _insertion("entry", {**columns, "at": at})
    if database.vendor == "sqlite":
        id = _run(statement, values).lastrowid
    else:
        [(id,)] = _run(f"{statement} RETURNING id", values, fetch=True)
    return _instance(EntryRow, {**columns, "id": id})


def insert_touch(**columns: Any) -> None:
    _run(*_insertion("touch", columns))


def update_character(id: str, /, **columns: str | int | None) -> None:
    assignments = ", ".join(f'"{name}" = %s' for name in columns)
    _run(f'UPDATE "character" SET {assignments} WHERE id = %s', [*columns.values(), id])


def advance(campaign_id: str, seq: int) -> None:
    """Notes a campaign's latest entry. PostgreSQL tells the other processes, if and when that commits."""
    statement, values = "UPDATE campaign SET seq = %s WHERE id = %s", [seq, campaign_id]
    if connections["default"].vendor == "postgresql":
        statement += " RETURNING pg_notify(%s, %s)"
        values += [CHANNEL, f"{campaign_id} {PROCESS}"]
    _run(statement, values)
