"""Listens for PostgreSQL's notifications of the changes that other processes make."""

import threading
from collections.abc import Callable
from contextlib import suppress

from resleeve.server.config import config
from resleeve.server.store.connection import postgres_parameters
from resleeve.server.store.transactions import CHANNEL, PROCESS

_RETRY_SECONDS = 0.5


def listen(notify: Callable[[str], None], stop: threading.Event) -> None:
    """Runs until `stop`, through any outage. What it misses meanwhile, the hub finds by polling."""
    import psycopg

    parameters = postgres_parameters(config().database)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(**parameters, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notice in connection.notifies(timeout=1):
                    campaign_id, _, sender = notice.payload.partition(" ")
                    if sender != PROCESS and not stop.is_set():
                        notify(campaign_id)
        stop.wait(_RETRY_SECONDS)
