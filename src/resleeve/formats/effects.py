"""The keys of `effects`, such as `shooting` or `dx`. One implant can have effects for several games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg, verbatim
from resleeve.formats.game_catalogues import game_catalogues
from resleeve.formats.vocabulary import Vocabulary


class EffectKeys(ABC):
    """The values of one game that an effect can change."""

    words: Vocabulary
    """The built-in keys."""

    @abstractmethod
    def accepts(self, key: str) -> bool:
        """Whether the game can use this key."""

    @abstractmethod
    def key(self, word: str) -> str | None:
        """The key that a word in either language means."""

    @abstractmethod
    def custom_word(self, key: str) -> Message:
        """A key that is not built in, written so that `key` reads it back."""

    @abstractmethod
    def label(self, key: str) -> Message | None:
        """The key's name, if the game has one for it."""


@cache
def _games() -> Mapping[str, EffectKeys]:
    return {ruleset: resolve_name(one.effects) for ruleset, one in game_catalogues().items() if one.effects}


def game_of(key: str) -> str:
    """The first ruleset that can use this key."""
    return next(ruleset for ruleset, keys in _games().items() if keys.accepts(key))


def effect_key(word: str, ruleset: str | None = None) -> str:
    """The key for a word. `ruleset` decides if several games use the word. Raises `InputError`."""
    games = [_games()[name] for name in sorted(_games(), key=lambda name: name != ruleset)]
    if key := next(filter(None, (game.key(word) for game in games)), None):
        return key
    raise InputError(msg("spreadsheets.unknown_effect", cause=games[0].words.unknown(word), word=word))


def effect_word(key: str) -> Message:
    """The inverse of `effect_key`."""
    game = _games()[game_of(key)]
    return game.words.label(key) if key in game.words.keys else game.custom_word(key)


def effect_label(key: str) -> Message:
    """The name to show for a key of any game."""
    return next(filter(None, (game.label(key) for game in _games().values())), verbatim(key))
