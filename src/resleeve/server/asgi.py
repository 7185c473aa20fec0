"""The application: live streams in the event loop, and everything else through Django."""

import threading

from resleeve.server.config import config
from resleeve.server.live import postgres_listener, stream
from resleeve.server.live.hub import Hub
from resleeve.server.services import journal
from resleeve.server.web.bridge import Bridge
from resleeve.server.web.exchange import Exchange, Receive, Scope, Send


class Application:
    """Make it inside the event loop, after `config.set_up`."""

    def __init__(self) -> None:
        self._hub = Hub()
        self._bridge = Bridge(self._hub)
        self._stop = threading.Event()
        journal.listeners.append(self._hub.written)
        if config().database:
            threading.Thread(
                target=postgres_listener.listen, args=(self._hub.notify, self._stop), daemon=True
            ).start()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send)
        if scope["method"] == "GET" and (place := stream.PATH.fullmatch(scope["path"])):
            await stream.serve(self._hub, exchange, place)
        else:
            await self._bridge.serve(exchange)

    def close(self) -> None:
        """Ends the streams, which would otherwise keep the server from stopping."""
        self._stop.set()
        journal.listeners.remove(self._hub.written)
        self._hub.close()
