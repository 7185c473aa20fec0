"""Django on a few threads. A request gets one only once it has fully arrived, so slow phones hold none."""

import asyncio
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from a2wsgi.wsgi import build_environ
from django.core.exceptions import BadRequest
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse, HttpResponseBase

from resleeve.server import limits
from resleeve.server.config import config
from resleeve.server.live.hub import Hub
from resleeve.server.store.connection import drop_if_dead
from resleeve.server.web.exchange import Exchange
from resleeve.server.web.failures import too_large

THREADS = 4 + limits.SLOW_AT_ONCE + limits.SLOW_WAITING
_PLAY = re.compile(r"/api/v1/characters/\w+/actions|/characters/\w+/do")
_IN_MEMORY = 2**18
_CHUNK = 2**18


class Bridge:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._django = WSGIHandler()
        self._threads = ThreadPoolExecutor(THREADS, "django")
        # Actions queue up: many at once would share one interpreter, and all finish late. SQLite has one
        # writer anyway; with PostgreSQL a second action can use the time that the first waits for it.
        self._play_threads = ThreadPoolExecutor(2 if config().database else 1, "play")

    async def serve(self, exchange: Exchange) -> None:
        try:
            body = await self._body(exchange)
        except Exception as error:
            await exchange.refuse(error)
            return
        if body is None:
            return
        loop = asyncio.get_running_loop()
        playing = exchange.scope["method"] == "POST" and _PLAY.fullmatch(exchange.scope["path"])
        threads = self._play_threads if playing else self._threads
        with body:
            response = await loop.run_in_executor(threads, self._respond, exchange, body)
        cookies = [("set-cookie", cookie.output(header="")) for cookie in response.cookies.values()]
        await exchange.start(response.status_code, [*response.items(), *cookies])
        if isinstance(response, HttpResponse):
            await exchange.write(response.content, last=True)
            return
        try:
            chunks = iter(cast(Any, response))
            while chunk := await loop.run_in_executor(self._threads, _gather, chunks):
                await exchange.write(chunk)
            await exchange.write(b"", last=True)
        finally:
            await loop.run_in_executor(self._threads, response.close)

    async def _body(self, exchange: Exchange) -> IO[bytes] | None:
        """Nothing if the sender has gone. Only the owner may send more than an ordinary file."""
        limit = limits.REQUEST_BYTES
        announced = int(exchange.header("content-length") or 0)
        if limit < announced <= limits.OWNER_UPLOAD_BYTES and (await self._hub.read(exchange.visitor)).owner:
            limit = limits.OWNER_UPLOAD_BYTES
        if announced > limit:
            raise too_large(limit)
        body: IO[bytes] = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        while (message := await exchange.receive())["type"] == "http.request":
            body.write(message.get("body", b""))
            if body.tell() > limit:
                raise too_large(limit)
            if not message.get("more_body"):
                return body
        return None

    def _respond(self, exchange: Exchange, body: IO[bytes]) -> HttpResponseBase:
        # An underscore would let a header pose as one that the proxy sets.
        headers = [header for header in exchange.scope["headers"] if b"_" not in header[0]]
        scope = {**exchange.scope, "headers": headers, "query_string": b""}
        environ = cast(dict[str, Any], build_environ(cast(Any, scope), cast(Any, body)))
        environ["QUERY_STRING"] = exchange.scope["query_string"].decode("latin-1")
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        drop_if_dead()
        try:
            request = WSGIRequest(environ)
        except (LookupError, ValueError, BadRequest):  # a content type in an encoding that does not exist
            request = WSGIRequest({**environ, "CONTENT_TYPE": ""})
        response = self._django.get_response(request)
        if isinstance(response, HttpResponse):
            response["Content-Length"] = len(response.content)
            response.close()
        return response


def _gather(chunks: Iterator[bytes]) -> bytes:
    gathered = bytearray()
    for chunk in chunks:
        gathered += chunk
        if len(gathered) >= _CHUNK:
            break
    return bytes(gathered)
