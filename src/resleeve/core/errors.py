"""The errors that a user can cause: unreadable input, and requests that the rules refuse."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from resleeve.core.messages import Message, msg

Path = tuple[str | int, ...]


class ResleeveError(Exception):
    """The base of the errors that a user can cause. `message` can be put into either language."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class Refused(ResleeveError):
    """The request was understood, and the rules forbid it. Nothing has changed."""


class NeedsGM(Refused):
    """Only the game master may do this."""


class NeedsApproval(NeedsGM):
    """A player's action is possible in every other way, and needs the GM to agree to it."""

    def __init__(self, message: Message, reasons: Sequence[Message] = ()) -> None:
        super().__init__(message)
        self.reasons = tuple(reasons)


class Overrulable(Refused):
    """A refusal that the GM can lift, with the action's `overrule`."""


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault in some input. `path` leads to it in the data; `where` is its line or cell."""

    cause: Message
    path: Path = ()
    where: Message | None = None

    @property
    def place(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".")

    def describe(self, source: str = "") -> Message:
        places = [part for part in (source, self.where, self.place) if part]
        return msg("input.at", places=places, cause=self.cause) if places else self.cause


class InputError(ResleeveError):
    """Input that cannot be read. It names the source, and the place and cause of each problem."""

    def __init__(self, *problems: Problem | Message, source: str = "") -> None:
        self.problems = tuple(p if isinstance(p, Problem) else Problem(p) for p in problems)
        self.source = source
        super().__init__(msg("input.problems", problems=[p.describe(source) for p in self.problems]))

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, self.problems, {"source": self.source, "message": self.message}

    def inside(self, *path: str | int, source: str = "") -> "InputError":
        """A copy with `path` put in front of each problem's path, and with `source` if one is given."""
        moved = (Problem(p.cause, path + p.path, p.where) for p in self.problems)
        return InputError(*moved, source=source or self.source)


class Invalid(ValueError):
    """Raised by a model's validator; `validate` turns it into a problem at `path` below that model."""

    def __init__(self, cause: Message, *path: str | int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path
