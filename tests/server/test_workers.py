"""Slow work is limited, can be stopped, and holds nobody up."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from resleeve.core.errors import InputError, Refused
from resleeve.server import limits, workers
from resleeve.server.errors import Busy, NotFound
from resleeve.server.services import authentication, jobs
from resleeve.server.services.access import Visitor
from resleeve.server.workers import runner
from tests.server import slow_work
from tests.server.running import ok, wait_for

OWNER = Visitor(owner=True)


def test_a_worker_is_reused_and_passes_errors_back_whole():
    worker = workers.run(slow_work.chatter)
    with pytest.raises(InputError, match=r"plan\.yaml, steps\[2\]"):
        workers.run(slow_work.complain)
    with pytest.raises(RuntimeError, match="ValueError"):
        workers.run(int, "a bug")
    assert workers.run(slow_work.chatter) == worker != os.getpid()


@pytest.mark.parametrize(
    ("call", "seconds", "word"),
    [
        ((time.sleep, 60), 0.3, "longer than"),
        ((slow_work.hoard,), 30, "memory"),
        ((os._exit, 9), 30, "crashed"),
    ],
)
def test_too_long_too_large_or_a_crash_is_a_refusal(call, seconds, word):
    with pytest.raises(Refused, match=word):
        workers.run(*call, seconds=seconds)
    assert workers.run(max, 1, 2) == 2


def test_only_a_few_may_wait_and_play_goes_on(table):
    room = limits.SLOW_AT_ONCE + limits.SLOW_WAITING
    with ThreadPoolExecutor(room) as threads:
        for _ in range(limits.SLOW_AT_ONCE):
            runner._running.acquire()
        try:
            waiting = [threads.submit(workers.run, abs, -1) for _ in range(room)]
            wait_for(lambda: runner._admitted._value == 0)
            with pytest.raises(Busy):
                workers.run(abs, -1)
            ok(table.player.act(table.ada, "roll_dice"))
        finally:
            runner._running.release(limits.SLOW_AT_ONCE)
    assert [one.result() for one in waiting] == [1] * room


def test_a_job_reports_its_progress_and_its_result_to_its_asker_alone(table, tmp_path):
    id = jobs.start(OWNER, slow_work.wait_for_file, tmp_path / "go", then=lambda found: found * 2)
    wait_for(lambda: jobs.find(OWNER, id).total == 2)
    with pytest.raises(NotFound):
        jobs.find(authentication.by_bearer(table.gm.token, ""), id)
    (tmp_path / "go").touch()
    wait_for(lambda: jobs.find(OWNER, id).state == "done")
    assert jobs.find(OWNER, id).result == 42


def test_a_cancelled_job_is_killed_and_stores_nothing(transport, tmp_path):
    stored = []
    id = jobs.start(OWNER, slow_work.wait_for_file, tmp_path / "never", then=stored.append)
    process = wait_for(lambda: jobs.find(OWNER, id).done)
    jobs.cancel(OWNER, id)
    wait_for(lambda: not psutil.pid_exists(process))
    assert (jobs.find(OWNER, id).state, stored) == ("cancelled", [])
