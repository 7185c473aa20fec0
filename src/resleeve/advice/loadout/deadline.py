"""The time limit that all parts of one plan share."""

import time

from resleeve.advice.work_budget import TooLarge
from resleeve.core.messages import msg


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self._end

    def check(self) -> float:
        """Returns the seconds that are left. Raises `TooLarge` if there are none."""
        if (left := self._end - time.monotonic()) <= 0:
            raise TooLarge(msg("advice.refused.too_slow"))
        return left
