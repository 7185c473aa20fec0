"""A campaign's clock, which only the GM moves."""

from typing import Any

from resleeve.core.validation import validate
from resleeve.rules import time_passing
from resleeve.rules.time_passing import Passing, Start
from resleeve.server.services import batches
from resleeve.server.services.access import CampaignAccess, require_gm
from resleeve.server.services.batches import JournalBatch


def pass_time(access: CampaignAccess, data: Any, *, key: str | None = None) -> JournalBatch:
    """`data` is a `Passing`."""
    require_gm(access)
    passing = validate(Passing, data)
    return batches.run(access, "pass time", lambda batch: time_passing.pass_time(batch, passing), key=key)


def set_start(access: CampaignAccess, data: Any, *, key: str | None = None) -> JournalBatch:
    """`data` is a `Start`."""
    require_gm(access)
    start = validate(Start, data).start
    return batches.run(access, "start date", lambda batch: time_passing.set_start(batch, start), key=key)
