"""Slow work, in worker processes that are limited in time, memory and number. They do not load Django."""

from resleeve.server.workers.pool import Caller, Quota, caller, run, run_with_progress, stop_idle

__all__ = ["Caller", "Quota", "caller", "run", "run_with_progress", "stop_idle"]
