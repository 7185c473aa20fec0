"""The parts of an outline."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from resleeve.core.messages import Message
from resleeve.core.model import Model
from resleeve.rules.common.events import Tone
from resleeve.rules.common.sheet import Sheet
from resleeve.rules.common.waiting import fingerprint

Tab = Literal["play", "body", "fight", "gear", "story"]


class ActionButton(NamedTuple):
    """A button: an action with some of its arguments filled in. A form asks for the rest."""

    action: Mapping[str, Any]
    label: Message | None = None
    """By default the action's title."""
    chance: float | None = None
    """The chance of success, where the action is a roll whose figures are known."""


def button(
    do: str, label: Message | None = None, chance: float | None = None, /, **arguments: Any
) -> ActionButton:
    return ActionButton({"do": do, **arguments}, label, chance)


def waiting_at(items: Sequence[Model], number: int) -> dict[str, Any]:
    """The arguments by which an action picks this one of the things that wait, and no other."""
    return {"number": number, "seen": fingerprint(items, items[number])}


class SheetRow(NamedTuple):
    label: Message
    value: Any = ""
    """A number, a message or a list of them."""
    key: str = ""
    """The entry of `Sheet.values` that explains the value."""
    note: Message | None = None
    roll: ActionButton | None = None
    """What tapping the row rolls."""
    buttons: Sequence[ActionButton] = ()
    tone: Tone = "plain"


class Section(NamedTuple):
    key: str
    title: Message
    tab: Tab
    rows: Sequence[SheetRow] = ()
    buttons: Sequence[ActionButton] = ()
    tiles: bool = False
    """Short figures side by side, not a list."""
    alphabetical: bool = False
    """The pages sort its rows in the reader's language."""


class Outline(NamedTuple):
    sheet: Sheet
    subtitle: Message
    """What the character is, in a few words: lineage and occupation, or the morph."""
    vitals: Sequence[SheetRow]
    """The four to six figures by which the GM sees the character's state at a glance."""
    pending: Sequence[SheetRow]
    """Choices that wait for a person, each with the buttons that settle it."""
    sections: Sequence[Section]
    initiative: tuple[float, ...] | None = None
    """In a fight, the character's place in the turn order: the highest goes first."""
