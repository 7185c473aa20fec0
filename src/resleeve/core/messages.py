"""Messages as data: a code and values, which `resleeve.text` renders in either language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Final

LANGUAGES = ("en", "de")
VERBATIM = "verbatim"


@dataclass(slots=True, unsafe_hash=True)
class Message:
    """A value is a number, a user's text, another message, or a list of those.

    The fields are `Final` and not frozen, which would double the time that making a message takes.
    """

    code: Final[str]
    values: Final[Mapping[str, Any]]

    def __str__(self) -> str:
        return _wording(self)

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {key: _stored(value) for key, value in self.values.items()}}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Message":
        return Message(data["code"], {key: _revived(value) for key, value in data["values"].items()})


def msg(code: str, /, **values: Any) -> Message:
    """The part of the code before its first dot names the wording file."""
    return Message(code, values)


def verbatim(text: str, /, **translations: str) -> Message:
    """A user's or a catalogue's text, such as a name, with any translations that came with it."""
    return Message(VERBATIM, {"text": text, **translations})


def _stored(value: Any) -> Any:
    if isinstance(value, Message):
        return value.to_json()
    if isinstance(value, list | tuple):
        return [_stored(item) for item in value]
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value


def _revived(value: Any) -> Any:
    if isinstance(value, dict):
        return Message.from_json(value)
    if isinstance(value, list):
        return tuple(_revived(item) for item in value)
    return value


_wording: Callable[[Message], str] = repr


def word_with(wording: Callable[[Message], str]) -> None:
    """Set what `str(message)` does, so that errors read well without the rules knowing any language."""
    global _wording
    _wording = wording
