"""What an action tells the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from resleeve.core.messages import Message

Tone = Literal["plain", "good", "bad"]


@dataclass(frozen=True, slots=True)
class Event:
    """A line of the log. A roll also has its faces, and the breakdowns of what it was rolled against."""

    message: Message
    tone: Tone = "plain"
    faces: tuple[int, ...] = ()
    why: tuple[Message, ...] = ()

    def __str__(self) -> str:
        return str(self.message)

    def to_json(self) -> dict[str, Any]:
        why = [reason.to_json() for reason in self.why]
        return {"message": self.message.to_json(), "tone": self.tone, "faces": list(self.faces), "why": why}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Event":
        why = tuple(Message.from_json(reason) for reason in data["why"])
        return Event(Message.from_json(data["message"]), data["tone"], tuple(data["faces"]), why)

    def report(self) -> dict[str, Any]:
        """For `resleeve.text.plain`."""
        return {"code": self.message.code, "text": self.message, "faces": self.faces, "why": self.why}
