"""Background jobs, which outlive their request. Any process can report their state from the database."""

import json
import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, Literal, TypeVar, cast

from django.db import connection
from django.utils import timezone

from resleeve.core.errors import ResleeveError
from resleeve.core.messages import Message, msg
from resleeve.server import limits, workers
from resleeve.server.errors import Busy, Unavailable, not_found
from resleeve.server.services.access import Visitor
from resleeve.server.services.authentication import checked_id, require_signed_in
from resleeve.server.store.models import JobRow
from resleeve.server.store.serialization import as_text
from resleeve.server.store.transactions import explained

T = TypeVar("T")
State = Literal["running", "done", "failed", "cancelled"]
_LOST_AFTER = timedelta(seconds=60)
_KEPT = timedelta(days=1)
_slots = threading.BoundedSemaphore(limits.JOBS_AT_ONCE)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """A job's state and its latest progress."""

    id: str
    state: State
    message: Message | None
    """What it is doing, or why it failed."""
    done: float
    total: float | None
    result: Any
    """The JSON data that `then` returned."""


def start(
    visitor: Visitor, work: Callable[..., T], /, *arguments: Any, then: Callable[[T], Any], **keywords: Any
) -> str:
    """Runs `work(*arguments, **keywords, progress=...)` as `workers.run` would, and returns an id at once.

    The work calls `progress(message, done, total)` as it goes. `then` gets its result in this process,
    where it can store it. Check the permission before starting.
    """
    require_signed_in(visitor)
    JobRow.objects.filter(created__lt=timezone.now() - _KEPT).delete()
    row = JobRow.objects.create(asker=_requesters(visitor)[0], report=_report())
    if not _slots.acquire(blocking=False):
        row.delete()
        raise Busy(msg("server.busy"))
    call = partial(work, *arguments, **keywords)
    threading.Thread(target=_run, args=(row.id, call, then), daemon=True).start()
    return row.id


def find(visitor: Visitor, job_id: str) -> Job:
    """Only the visitor who started a job finds it."""
    require_signed_in(visitor)
    if not (row := JobRow.objects.filter(pk=checked_id(job_id), asker__in=_requesters(visitor)).first()):
        raise not_found()
    if row.state == "running" and timezone.now() - row.beat > _LOST_AFTER:
        return Job(row.id, "failed", msg("server.job_lost"), 0, None, None)
    report = json.loads(row.report)
    message = report["message"] and Message.from_json(report["message"])
    return Job(row.id, cast(State, row.state), message, report["done"], report["total"], report["result"])


def cancel(visitor: Visitor, job_id: str) -> None:
    JobRow.objects.filter(pk=find(visitor, job_id).id, state="running").update(state="cancelled")


def _requesters(visitor: Visitor) -> list[str]:
    return ["owner"] if visitor.owner else [access.member_id or "" for access in visitor.accesses.values()]


def _report(
    message: Message | None = None, done: float = 0, total: float | None = None, result: Any = None
) -> str:
    return as_text({"message": message, "done": done, "total": total, "result": result})


def _write(job_id: str, report: str, state: State = "running") -> bool:
    """Stores a report. Returns false if the job has been cancelled."""
    with explained():
        running = JobRow.objects.filter(pk=job_id, state="running")
        return bool(running.update(report=report, state=state, beat=timezone.now()))


def _run(job_id: str, work: Callable[..., T], then: Callable[[T], Any]) -> None:
    def watch(*progress: Any) -> None:
        if not _write(job_id, _report(*progress)):
            raise CancelledError

    state: State
    try:
        result = workers.run_with_progress(work, watch, limits.JOB_SECONDS)
        with explained():
            state, report = "done", _report(result=then(result))
    except CancelledError:
        state, report = "cancelled", _report()
    except ResleeveError as error:
        state, report = "failed", _report(error.message)
    except Exception:
        _log.exception("a job failed")
        state, report = "failed", _report(msg("server.bug"))
    _slots.release()
    with suppress(Unavailable), closing(connection):
        _write(job_id, report, state)
