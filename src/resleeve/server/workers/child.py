"""The code that runs inside a worker process."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from resleeve.core.errors import ResleeveError
from resleeve.server import limits

T = TypeVar("T")
_progress_pipe: Connection | None = None


def initialize(progress_pipe: Connection | None) -> None:
    """Limits this process, and makes it end with the server."""
    global _progress_pipe
    _progress_pipe = progress_pipe
    for secret in ("RESLEEVE_OWNER_TOKEN", "RESLEEVE_DATABASE"):
        os.environ.pop(secret, None)
    # Each thread of a numeric library would count against the memory limit.
    os.environ.update(OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="2")
    # Pebble's own handler could not run while a compiled library is busy.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (limits.SLOW_BYTES, limits.SLOW_BYTES))
    terminate_with_parent()


def terminate_with_parent() -> None:
    """Sends this process SIGTERM once the process that started it has ended, however it ended."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()


def call(function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> T:
    """An unexpected error becomes a `RuntimeError`, so that it cannot pass for a failure of the server."""
    try:
        return function(*arguments, **keywords)
    except (ResleeveError, MemoryError):
        raise
    except Exception:
        raise RuntimeError(f"slow work failed:\n{traceback.format_exc()}") from None


def send_progress(*report: Any) -> None:
    assert _progress_pipe
    _progress_pipe.send(report)
