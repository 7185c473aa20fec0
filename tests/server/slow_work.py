"""Work for the tests of the workers. A worker process imports it, without Django."""

import os
import time
from pathlib import Path

from resleeve.core.errors import InputError
from resleeve.core.messages import msg


def complain():
    raise InputError(msg("input.empty"), source="plan.yaml").inside("steps", 2)


def hoard():
    return len(bytearray(2 * 2**30))


def chatter():
    os.write(1, b"noise")
    return os.getpid()


def wait_for_file(path, progress):
    progress(msg("input.empty"), os.getpid(), 2)
    while not os.path.exists(path):  # noqa: PTH110
        time.sleep(0.02)
    return 21


def ignore(*report):
    pass


def note_process_and_sleep(path):
    Path(path).write_text(str(os.getpid()))
    time.sleep(60)
