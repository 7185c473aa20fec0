"""The `foes` part of a game's plug-in."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.plugins import plugins
from resleeve.rules.common.character import Character


class Understood(NamedTuple):
    """One line of what was read from a stat block, such as its skills."""

    label: Message
    parts: Sequence[Any]


class GameFoes:
    """A game overrides what it has. A foe is an entry of its catalogue's kind `foes`."""

    reads_stat_blocks = False

    def character(self, foe: Any, language: str) -> Character:
        """The foe as a character that the GM can play, with its name and notes in that language."""
        raise NotImplementedError

    def fresh(self, character: Any) -> Character:
        """The character unhurt and out of any fight, as a duplicate starts."""
        fresh: Character = character
        return fresh

    def read(self, text: str) -> Any:
        """The foe in a pasted stat block. Raises `InputError`."""
        raise InputError(msg("foes.no_stat_blocks"))

    def understood(self, foe: Any, language: str) -> Sequence[Understood]:
        """All of the figures of a foe that was read, so that the GM can check them."""
        return ()


def game_foes(ruleset: str) -> GameFoes:
    return plugins()[ruleset].load("foes") or GameFoes()
