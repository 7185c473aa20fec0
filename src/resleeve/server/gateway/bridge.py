"""Passes requests to Django through a2wsgi. A request gets a thread only once its body has fully arrived."""

import re
import string
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from django.core.exceptions import BadRequest
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest

from resleeve.server import limits
from resleeve.server.config import config
from resleeve.server.errors import NotFound, Unavailable
from resleeve.server.gateway.database_threads import DatabaseThreads
from resleeve.server.gateway.error_replies import too_large
from resleeve.server.gateway.exchange import Exchange
from resleeve.server.gateway.request_queue import THREADS, RequestQueue
from resleeve.server.services.updates import campaign_id_of
from resleeve.server.store.connection import drop_if_dead

_SUBJECT = re.compile(r"(?:/api/v1)?/(campaigns|characters)/([^/]+)")
_BODY_IN_MEMORY = 2**18


class _Request(WSGIRequest):
    def __init__(self, environ: dict[str, Any]) -> None:
        try:
            super().__init__(environ)
        except (LookupError, ValueError, BadRequest):  # a content type in an encoding that does not exist
            self.encoding = "utf-8"
            super().__init__({**environ, "CONTENT_TYPE": ""})


class _Django(WSGIHandler):
    """Reads the body that has already arrived, which gives a chunked request its length too."""

    request_class = _Request

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        body = environ["wsgi.input"] = environ["asgi.scope"]["resleeve.body"]
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        drop_if_dead()
        return super().__call__(environ, start_response)


class Bridge:
    """Serves every request but the live streams."""

    def __init__(self, database: DatabaseThreads) -> None:
        self._database = database
        self._django: Any = WSGIMiddleware(_Django(), workers=THREADS)  # type: ignore[arg-type]
        # With PostgreSQL a second request can use the time in which the first waits for the database.
        self._queue = RequestQueue(2 if config().database else 1)
        self._campaign_ids: dict[str, str] = {}
        """By character. Without it, one campaign's many requests would queue in front of the others'."""

    async def serve(self, exchange: Exchange) -> None:
        with SpooledTemporaryFile(_BODY_IN_MEMORY) as body:
            try:
                if not await self._receive(exchange, body):
                    return
            except Exception as error:
                await exchange.refuse(error)
                return
            campaign_id = await self._campaign_id(exchange.scope["path"])
            await self._queue.run(campaign_id, partial(self._respond, exchange, body))
        await exchange.write(b"", last=True)

    async def _receive(self, exchange: Exchange, body: IO[bytes]) -> bool:
        """Reads the body. Returns false if the sender has gone. Only the owner may send a very large one."""
        limit = limits.REQUEST_BYTES
        announced = int(exchange.header("content-length") or 0)
        large = limit < announced <= limits.OWNER_UPLOAD_BYTES
        if large and (await self._database.run("uploads", exchange.visitor)).owner:
            limit = limits.OWNER_UPLOAD_BYTES
        if announced > limit:
            raise too_large(limit)
        while (message := await exchange.receive())["type"] == "http.request":
            body.write(message.get("body", b""))
            if body.tell() > limit:
                raise too_large(limit)
            if not message.get("more_body"):
                return True
        return False

    async def _campaign_id(self, path: str) -> str | None:
        if not (subject := _SUBJECT.match(path)):
            return None
        kind, id = subject.groups()
        if kind == "campaigns":
            return id
        if id not in self._campaign_ids:
            with suppress(NotFound, Unavailable):  # the view will say so
                self._campaign_ids[id] = await self._database.run(id, partial(campaign_id_of, id))
        return self._campaign_ids.get(id)

    async def _respond(self, exchange: Exchange, body: IO[bytes], ready: Callable[[], None]) -> None:
        """Sends all but the end of the reply, which may have to wait for a slow reader."""

        async def send(message: dict[str, Any]) -> None:
            ready()
            if message["type"] == "http.response.start" or message.get("more_body"):
                await exchange.send(message)

        scope = exchange.scope | {
            # An underscore would let a header pose as one that the proxy sets.
            "headers": [header for header in exchange.scope["headers"] if b"_" not in header[0]],
            # a2wsgi takes only ASCII.
            "query_string": quote(exchange.scope["query_string"], safe=string.punctuation).encode(),
            "resleeve.body": body,
        }
        await self._django(scope, exchange.receive, send)
