"""The worker process: it reads pickled calls from its parent and writes back how each went."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import IO, Any

from resleeve.core.errors import ResleeveError
from resleeve.server import limits


def _limit() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (limits.SLOW_BYTES, limits.SLOW_BYTES))


def _listen(calls: "queue.SimpleQueue[bytes]") -> None:
    """Reads on during a call, so that the work ends when the parent does."""
    with suppress(EOFError, OSError, pickle.UnpicklingError, MemoryError):
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _answer(call: bytes, out: IO[bytes]) -> None:
    def send(kind: str, value: Any) -> None:
        out.write(pickle.dumps((kind, value)))
        out.flush()

    try:
        function, arguments, keywords, reports = pickle.loads(call)
        if reports:
            keywords["progress"] = lambda *report: send("progress", report)
        send("result", function(*arguments, **keywords))
    except ResleeveError as error:
        send("error", error)
    except MemoryError:
        send("memory", None)
    except Exception:
        send("bug", traceback.format_exc())


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not get into the answers
    _limit()
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    while True:
        _answer(calls.get(), out)


if __name__ == "__main__":
    main()
