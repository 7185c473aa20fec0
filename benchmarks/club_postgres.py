"""The 200 tables of `club` on PostgreSQL, if it is installed, with one server process and with two."""

from collections.abc import Iterator

from benchmarks.club import measure
from benchmarks.common import Measurement
from tests.server.postgres import Postgres, programs


def run() -> Iterator[Measurement]:
    if programs():
        with Postgres() as postgres:
            yield from measure("PostgreSQL", "--database", postgres.new_database())
            yield from measure(
                "PostgreSQL, 2 processes", "--database", postgres.new_database(), "--workers", "2"
            )
