"""Resleeve plays the rules of games in which bodies are rebuilt and replaced."""

from resleeve.core import messages as _messages

__version__ = "0.1.0"


def _in_english(message: _messages.Message) -> str:
    from resleeve.text import say

    return say(message, "en")


_messages.word_with(_in_english)
