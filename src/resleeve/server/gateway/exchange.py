"""One HTTP request in the event loop, before or without Django."""

import json
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.http import parse_cookie

from resleeve.server.gateway import error_replies
from resleeve.server.services.access import Visitor
from resleeve.server.web.requests import identify, preferred_language

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


@dataclass(frozen=True)
class Exchange:
    scope: Scope
    receive: Receive
    send: Send

    def header(self, name: str) -> str:
        wanted = name.encode()
        values = (value.decode("latin-1") for key, value in self.scope["headers"] if key == wanted)
        return ("; " if name == "cookie" else ",").join(values)

    def visitor(self) -> Visitor:
        """Who sent the request. This reads the database, so call it in a thread."""
        address = (self.scope.get("client") or [""])[0]
        return identify(self.header("authorization"), parse_cookie(self.header("cookie")), address)

    async def start(self, status: int, headers: Iterable[tuple[str, str]]) -> None:
        encoded = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]
        await self.send({"type": "http.response.start", "status": status, "headers": encoded})

    async def write(self, chunk: bytes, *, last: bool = False) -> None:
        await self.send({"type": "http.response.body", "body": chunk, "more_body": not last})

    async def disconnected(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass

    async def refuse(self, error: Exception) -> None:
        """Replies with the error, as JSON under /api and as plain text elsewhere."""
        status, message = error_replies.explain(error, "a request")
        chosen = parse_cookie(self.header("cookie")).get("language")
        language = preferred_language(self.header("accept-language"), chosen)
        data = error_replies.error_data(status, message, language, error)
        if self.scope["path"].startswith("/api/"):
            kind, body = "application/json", json.dumps(data).encode()
        else:
            kind, body = "text/plain; charset=utf-8", data["detail"].encode()
        headers = {
            "content-type": kind,
            "content-length": str(len(body)),
            "x-content-type-options": "nosniff",
        }
        await self.start(status, headers.items())
        await self.write(body, last=True)
