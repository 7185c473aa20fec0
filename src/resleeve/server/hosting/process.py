"""One process that serves a socket, and several that share it."""

import asyncio
import multiprocessing
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import uvicorn

from resleeve.server.config import config, set_up
from resleeve.server.workers.child import terminate_with_parent

_GRACE_SECONDS = 5
_FIRST_REPLY_SECONDS = 0.2


class _Server(uvicorn.Server):
    before_shutdown: Callable[[], None]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.before_shutdown()
        await super().shutdown(sockets)


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl+C, SIGTERM and closing the terminal all end the block without an error."""
    # Uvicorn raises the signal again once it has stopped; ending the loop by it keeps the exit status 0.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # not under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with suppress(KeyboardInterrupt):
        yield


def serve(listener: socket.socket) -> None:
    """Until it is interrupted or terminated."""
    from resleeve.server import workers

    _allow_many_streams()
    factory = None if sys.platform == "win32" else import_module("uvloop").new_event_loop
    with until_stopped(), asyncio.Runner(loop_factory=factory) as runner:
        runner.run(_serve(listener))
    workers.stop_idle()


async def _serve(listener: socket.socket) -> None:
    from django.urls import get_resolver

    from resleeve.server.asgi import Application

    get_resolver().resolve("/healthz")  # imports every view now, not in several threads at once
    application = Application()
    settings = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # a link's path holds its token
        server_header=False,
        proxy_headers=bool(config().public_url),
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = _Server(settings)
    server.before_shutdown = application.close
    # No daemon: Python ends those wherever they are, and one that is inside Pydantic aborts the process.
    threading.Thread(target=_warm_up).start()
    await server.serve([listener])


def _warm_up() -> None:
    """Loads what the first players would wait for."""
    from resleeve.library.starter import ready_characters
    from resleeve.outline import outline
    from resleeve.rules.games import RULESETS, game
    from resleeve.server.pages import templating

    with suppress(Exception):  # it fails again where it can be reported
        time.sleep(_FIRST_REPLY_SECONDS)
        for ruleset in RULESETS:
            if game(ruleset).actions:
                outline(next(iter(ready_characters(ruleset).values())))
        templating.warm_up()


def _allow_many_streams() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _serve_for_parent(listener: socket.socket) -> None:
    terminate_with_parent()
    set_up()
    serve(listener)


def serve_several(listener: socket.socket, count: int) -> None:
    """Keeps that many processes serving."""
    context = multiprocessing.get_context("spawn")
    workers: list[BaseProcess] = []
    with until_stopped():
        while True:
            workers = [worker for worker in workers if worker.is_alive()]
            while len(workers) < count:
                worker = context.Process(target=_serve_for_parent, args=(listener,))
                worker.start()
                workers.append(worker)
            wait([worker.sentinel for worker in workers])
            time.sleep(1)
    for running in workers:
        running.terminate()
    for running in workers:
        running.join()
