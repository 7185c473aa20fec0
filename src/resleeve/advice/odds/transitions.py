"""One step of a script, as a change from each state to its possible next states."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from resleeve.core.model import EMPTY

TALLY = "tally"


class Move(NamedTuple):
    """One way in which a step can go."""

    parts: tuple[Any, ...]
    """The new values of the parts that the step writes."""
    gain: int
    """What the tally grows by."""
    chance: float
    success: bool | None = None
    """The result of its check or roll, if it makes exactly one."""


class Transition(NamedTuple):
    """A step's rule, with the names of the parts of a state that it reads and writes."""

    reads: tuple[str, ...]
    writes: tuple[str, ...]
    moves: Callable[..., Iterable[Move]]
    """Takes the values of the parts that are read. It is called once for each combination."""
    views: Mapping[str, Callable[[Any], Hashable]] = EMPTY
    """What it reads of a part, where that is less than the whole."""
    costly: bool = False
    """Its moves come from playing a whole action."""
