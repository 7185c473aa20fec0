"""Calls a function in a worker process and waits for it."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.server import limits
from resleeve.server.errors import Busy

T = TypeVar("T")
Progress = Callable[..., None]
IDLE_SECONDS = 120
_SECRETS = ("RESLEEVE_OWNER_TOKEN", "RESLEEVE_DATABASE")


class Worker:
    """One process. It can serve many calls, one after the other, until it is killed."""

    def __init__(self) -> None:
        environment = {name: value for name, value in os.environ.items() if name not in _SECRETS}
        # Each thread of a numeric library would count against the memory limit.
        environment |= {"OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "2", "MALLOC_ARENA_MAX": "2"}
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
        command = [sys.executable, "-P", "-m", "resleeve.server.workers.child"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self.killed = False

    @property
    def alive(self) -> bool:
        return not self.killed and self._process.poll() is None

    def kill(self) -> None:
        """From any thread. A call under way is refused."""
        self.killed = True
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()

    def call(
        self,
        function: Callable[..., T],
        arguments: Sequence[Any],
        keywords: Mapping[str, Any],
        seconds: float,
        progress: Progress | None = None,
    ) -> T:
        call = pickle.dumps((function, arguments, dict(keywords), progress is not None))
        timer = threading.Timer(seconds, self.kill)
        timer.daemon = True
        timer.start()
        try:
            kind, value = self._exchange(call, progress)
        finally:
            timer.cancel()
        if kind == "result":
            result: T = value
            return result
        if kind == "error":
            raise value
        if kind == "bug":
            raise RuntimeError(f"slow work failed:\n{value}")
        out_of_time = self.killed
        self.kill()
        if out_of_time:
            raise Refused(msg("server.too_slow", seconds=seconds))
        raise Refused(msg("server.too_much_memory", megabytes=limits.SLOW_BYTES // 2**20))

    def _exchange(self, call: bytes, progress: Progress | None) -> tuple[str, Any]:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()
            while (answer := pickle.load(self._process.stdout))[0] == "progress":
                if progress:
                    progress(*answer[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            return "gone", None
        return answer[0], answer[1]


_admitted = threading.BoundedSemaphore(limits.SLOW_AT_ONCE + limits.SLOW_WAITING)
_running = threading.BoundedSemaphore(limits.SLOW_AT_ONCE)
_idle: dict[Worker, threading.Timer] = {}
_idle_lock = threading.Lock()


def run(
    function: Callable[..., T], /, *arguments: Any, seconds: float = limits.SLOW_SECONDS, **keywords: Any
) -> T:
    """`function(*arguments, **keywords)` in a worker. A `ResleeveError` there is raised here.

    The function must be importable without Django, and what goes in and out must pickle. Too long or too
    large is `Refused`. Only a few callers may wait, so that threads are left for play; the next gets `Busy`.
    """
    if not _admitted.acquire(blocking=False):
        raise Busy(msg("server.busy"))
    try:
        with _running:
            worker = _take()
            try:
                return worker.call(function, arguments, keywords, seconds)
            finally:
                _rest(worker)
    finally:
        _admitted.release()


def _take() -> Worker:
    with _idle_lock:
        while _idle:
            worker, timer = _idle.popitem()
            timer.cancel()
            if worker.alive:
                return worker
            worker.close()
    return Worker()


def _rest(worker: Worker) -> None:
    """A worker stays for a while, since starting one takes longer than most calls."""
    if not worker.alive:
        worker.close()
        return
    timer = threading.Timer(IDLE_SECONDS, _retire, [worker])
    timer.daemon = True
    with _idle_lock:
        _idle[worker] = timer
    timer.start()


def _retire(worker: Worker) -> None:
    with _idle_lock:
        timer = _idle.pop(worker, None)
    if timer:
        timer.cancel()
        worker.close()


def stop_idle() -> None:
    for worker in list(_idle):
        _retire(worker)
