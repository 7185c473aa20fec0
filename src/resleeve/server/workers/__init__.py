"""Slow work, in processes of its own that are limited in time, memory and number. No Django here."""

from resleeve.server.workers.runner import Progress, Worker, run, stop_idle

__all__ = ["Progress", "Worker", "run", "stop_idle"]
