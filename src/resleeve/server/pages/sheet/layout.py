"""Each character's latest outline, kept from one action to the next, with what the last change did to it."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.outline import incidental_sections, outline_of
from resleeve.outline.parts import ActionButton, Section, SheetRow
from resleeve.rules.common.character import Character
from resleeve.rules.games import slight_change
from resleeve.rules.implants.host import Augmented
from resleeve.server.lru_cache import LruCache
from resleeve.server.services.records import Record
from resleeve.server.store.serialization import digest


@dataclass(frozen=True, eq=False)
class Layout:
    """An outline without its sheet, which is too large to keep for every character."""

    character: Character
    state: str
    """Names the document with its options, alike in every process."""
    subtitle: Message
    vitals: Sequence[SheetRow]
    pending: Sequence[SheetRow]
    warnings: Sequence[Message]
    initiative: tuple[float, ...] | None
    sections: Sequence[Section]
    over_budget: Number
    step: "LayoutDelta | None" = None

    @property
    def rows(self) -> Iterator[SheetRow]:
        return (row for section in self.sections for row in section.rows)

    def buttons_for(self, key: str) -> list[ActionButton]:
        """What can be done with the figure that has this key."""
        return next((list(row.buttons) for row in self.rows if key and row.key == key and row.buttons), [])


@dataclass(frozen=True)
class LayoutDelta:
    """How a layout differs from the one before."""

    earlier: str
    """That one's state."""
    changed: Sequence[Section]
    """The new and the altered sections, and those that have gone."""
    slight: bool
    """Nothing outside the sections has changed."""
    same_body: bool


_layouts: LruCache[tuple[str, bool], Layout] = LruCache(10 * 2**20)
"""By character and whether it is redacted, up to a total length of their documents."""
# A table's devices ask for a new state at the same moment. One works it out, and the others wait.
_TURNS = [threading.Lock() for _ in range(64)]


def layout_of(record: Record) -> Layout:
    with _TURNS[hash(record.id) % len(_TURNS)]:
        earlier = _layouts.get((record.id, record.redacted))
        if earlier and earlier.character is record.character:
            return earlier
        state = digest(record.document + record.stored_options)[:16]
        if earlier and earlier.state == state:
            layout = replace(earlier, character=record.character)
        else:
            layout = _following(earlier, record, state) if earlier else _afresh(record, state)
        _layouts.put((record.id, record.redacted), layout, len(record.document) + 2000)
        return layout


def _afresh(record: Record, state: str) -> Layout:
    """An earlier release may have stored a character whose sheet cannot be worked out. It gets a bare one."""
    try:
        sheet, subtitle, vitals, pending, sections, initiative = outline_of(record.character, record.sheet)
        warnings, over = sheet.warnings, sheet.over_budget
    except InputError as error:
        why = msg("hosting.unworkable", name=record.name, cause=error.message)
        return Layout(record.character, state, why, (), (), (), None, (), 0)
    return Layout(record.character, state, subtitle, vitals, pending, warnings, initiative, sections, over)


def _following(earlier: Layout, record: Record, state: str) -> Layout:
    character = record.character
    slight = slight_change(earlier.character, character) if earlier.sections else None
    if slight is None:
        layout = _afresh(record, state)
    else:
        anew = [section for field in slight for section in incidental_sections(character, field)]
        kept = [section for section in earlier.sections if section.incidental not in slight]
        layout = replace(earlier, character=character, state=state, sections=[*anew, *kept])
    old, changed = {section.key: section for section in earlier.sections}, []
    for section in layout.sections:
        if (before := old.pop(section.key, None)) is not section and before != section:
            changed.append(section)
    same_body = slight is not None or _body(earlier.character) == _body(character)
    step = LayoutDelta(earlier.state, [*changed, *old.values()], slight is not None, same_body)
    return replace(layout, step=step)


def _body(character: Character) -> object:
    return character.body() if isinstance(character, Augmented) else None
