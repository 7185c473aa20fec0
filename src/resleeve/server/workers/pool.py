"""Calls a function in a worker process and waits for its result."""

import multiprocessing
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.server import limits
from resleeve.server.errors import Busy
from resleeve.server.workers import child

T = TypeVar("T")
IDLE_SECONDS = 120
_WATCH_SECONDS = 0.3


class Quota:
    """Limits how many calls run at once, and how many more may wait."""

    def __init__(self, running: int = 1, waiting: int = limits.SLOW_WAITING_PER_CAMPAIGN) -> None:
        self._admitted = threading.Semaphore(running + waiting)
        self._running = threading.Semaphore(running)

    @contextmanager
    def admitted(self) -> Iterator[threading.Semaphore]:
        """Yields the semaphore to hold while running. Raises `Busy` if too many wait already."""
        if not self._admitted.acquire(blocking=False):
            raise Busy(msg("server.busy"))
        try:
            yield self._running
        finally:
            self._admitted.release()


@dataclass(frozen=True)
class Caller:
    """The request on whose behalf `run` is called."""

    quota: Quota = field(default_factory=Quota)
    """Its campaign's, so that one campaign cannot take every worker."""
    on_wait: Callable[[], object] = lambda: None
    """Called before the request starts to wait for a worker."""


caller: ContextVar[Caller] = ContextVar("caller")
_server_quota = Quota(limits.SLOW_AT_ONCE, limits.SLOW_WAITING)
_idle: dict[ProcessPool, threading.Timer] = {}


def run(
    function: Callable[..., T], /, *arguments: Any, seconds: float = limits.SLOW_SECONDS, **keywords: Any
) -> T:
    """Returns `function(*arguments, **keywords)`, computed in a worker. Its `ResleeveError` is raised here.

    The function must be importable without Django, and its arguments and result must pickle.

    Raises:
        Refused: It took too long or too much memory.
        Busy: Too many calls are waiting.
    """
    current = caller.get(Caller())
    current.on_wait()
    with current.quota.admitted() as own_turn, _server_quota.admitted() as turn, own_turn, turn:
        worker = _take_idle() or _new_worker()
        try:
            return _result(worker.submit(child.call, seconds, function, *arguments, **keywords), seconds)
        finally:
            # Starting a worker takes longer than most calls, so it is kept for a while.
            timer = _idle[worker] = threading.Timer(IDLE_SECONDS, _stop_if_idle, [worker])
            timer.daemon = True
            timer.start()


def run_with_progress(function: Callable[..., T], watch: Callable[..., object], seconds: float) -> T:
    """Like `run` for `function(progress=...)`, in a new worker and outside the quotas.

    `watch` is called a few times a second with the latest arguments of `progress`, at first with none.
    If it raises, the worker is killed.
    """
    reports, sender = multiprocessing.Pipe(duplex=False)
    worker, latest, finished = _new_worker(sender), (), False
    with reports, sender:
        try:
            future = worker.submit(child.call, seconds, function, progress=child.send_progress)
            while not finished:
                finished = bool(wait([future], _WATCH_SECONDS).done)
                while reports.poll():
                    latest = reports.recv()
                watch(*latest)
            return _result(future, seconds)
        finally:
            _stop(worker)


def stop_idle() -> None:
    """Ends the workers that have nothing to do."""
    while worker := _take_idle():
        _stop(worker)


def _new_worker(progress_pipe: Connection | None = None) -> ProcessPool:
    """A pool of one process. In a larger pool, a process that dies between calls fails the others' calls."""
    context = multiprocessing.get_context("spawn")
    return ProcessPool(1, initializer=child.initialize, initargs=[progress_pipe], context=context)


def _result(future: Future[T], seconds: float) -> T:
    try:
        return future.result()
    except TimeoutError:
        raise Refused(msg("server.too_slow", seconds=seconds)) from None
    except (MemoryError, ProcessExpired, BrokenExecutor):
        raise Refused(msg("server.too_much_memory", megabytes=limits.SLOW_BYTES // 2**20)) from None


def _take_idle() -> ProcessPool | None:
    with suppress(KeyError):
        while True:
            worker, timer = _idle.popitem()
            timer.cancel()
            if worker.active:
                return worker
            _stop(worker)
    return None


def _stop_if_idle(worker: ProcessPool) -> None:
    if _idle.pop(worker, None):
        _stop(worker)


def _stop(worker: ProcessPool) -> None:
    worker.stop()  # type: ignore[no-untyped-call]
    worker.join()
