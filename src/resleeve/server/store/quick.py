"""The statements of every action and page, in SQL. The ORM takes longer to build them than they run."""

from collections.abc import Callable, Collection, Sequence
from datetime import UTC
from functools import cache
from typing import Any, NamedTuple

from django.db import connections, models

from resleeve.server.store.models import CampaignRow, CharacterRow, EntryRow, MemberRow, RefusalRow, TokenRow

_READERS: dict[str, Callable[[Any], Any]] = {
    "BooleanField": bool,
    "DateTimeField": lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC),
}
_BULKY = ("action", "reply")


class _Shape(NamedTuple):
    columns: str
    names: list[str]
    readers: list[tuple[int, Callable[[Any], Any]]]


@cache
def _shape(table: type[models.Model]) -> _Shape:
    fields = [field for field in table._meta.fields if field.name not in _BULKY]
    kinds = enumerate(field.get_internal_type() for field in fields)
    return _Shape(
        ", ".join(f'"{table._meta.db_table}"."{field.column}"' for field in fields),
        [field.attname for field in fields],
        [(index, _READERS[kind]) for index, kind in kinds if kind in _READERS],
    )


def _select(tables: Sequence[type[models.Model]], source: str, *values: Any) -> list[list[Any]]:
    """For each row, an instance of each table, or `None` where an outer join found nothing."""
    shapes = [_shape(table) for table in tables]
    with connections["default"].cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(shape.columns for shape in shapes)} FROM {source}", values)
        found = cursor.fetchall()
    return [_instances(tables, shapes, list(row)) for row in found]


def _instances(tables: Sequence[type[models.Model]], shapes: Sequence[_Shape], row: list[Any]) -> list[Any]:
    instances = []
    for table, shape in zip(tables, shapes, strict=True):
        values, row = row[: len(shape.names)], row[len(shape.names) :]
        for index, read in shape.readers:
            values[index] = None if values[index] is None else read(values[index])
        instances.append(None if values[0] is None else table.from_db("default", shape.names, values))
    return instances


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


def character_in_campaign(id: str) -> tuple[CharacterRow, CampaignRow] | None:
    source = '"character" JOIN campaign ON campaign.id = campaign_id WHERE "character".id = %s'
    return next(((row[0], row[1]) for row in _select((CharacterRow, CampaignRow), source, id)), None)


def characters(ids: Collection[str]) -> list[CharacterRow]:
    source = f'"character" WHERE id IN ({_marks(ids)})'
    return [row[0] for row in _select([CharacterRow], source, *ids)] if ids else []


def cards(campaign_id: str, columns: Sequence[str], *, deleted: bool) -> list[tuple[Any, ...]]:
    """These columns of a campaign's characters, oldest first. Django has SQLite convert its booleans."""
    source = '"character" WHERE campaign_id = %s AND deleted = %s ORDER BY created, id'
    with connections["default"].cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(columns)} FROM {source}", [campaign_id, deleted])
        return list(cursor.fetchall())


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


def insert(row: models.Model) -> None:
    """For a table whose ids the database counts."""
    database = connections["default"]
    fields = [field for field in row._meta.fields if not field.primary_key]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    statement = f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({_marks(values)})'
    with database.cursor() as cursor:
        cursor.execute(statement + (" RETURNING id" if database.vendor == "postgresql" else ""), values)
        row.pk = cursor.fetchone()[0] if cursor.description else cursor.lastrowid


def update(table: type[models.Model], id: str, /, **columns: str | int | None) -> None:
    assignments = ", ".join(f'"{name}" = %s' for name in columns)
    with connections["default"].cursor() as cursor:
        cursor.execute(
            f'UPDATE "{table._meta.db_table}" SET {assignments} WHERE id = %s', [*columns.values(), id]
        )
