"""Picks, finds and replaces the entries in a character's lists, such as weapons and spells."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from resleeve.core.errors import Refused
from resleeve.core.hints import Choice, Pick
from resleeve.core.messages import Message, msg
from resleeve.core.namesakes import choices_of
from resleeve.core.validation import unknown
from resleeve.rules.phasesix.actions.base import Play
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.entries.entry import Entry


class HasId(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def label(self) -> Message: ...


L = TypeVar("L", bound=HasId)


def one_of(entries: Callable[[PhaseSixCharacter], Iterable[L]], where: Callable[[L], object] = bool) -> Pick:
    """A form hint that offers those of the character's `entries` which pass `where`."""

    def choices(character: PhaseSixCharacter) -> Sequence[Choice]:
        listed = list(entries(character))
        return choices_of(listed, {entry.id for entry in listed if where(entry)})

    return Pick(choices)


def require_entry(entries: Iterable[L], id: str) -> L:
    known = list(entries)
    for entry in known:
        if entry.id == id:
            return entry
    raise Refused(msg("phasesix.refused.not_owned", cause=unknown(id, (entry.id for entry in known))))


def replace_entry(state: Play, field: str, old: HasId, new: HasId | None) -> None:
    """Replaces an entry of one of the character's lists, or removes it."""
    entries = (new if entry is old else entry for entry in getattr(state.me, field))
    state.change(**{field: tuple(entry for entry in entries if entry is not None)})


def require_available(me: PhaseSixCharacter, entry: Entry) -> None:
    """Refuses an entry that the campaign's epoch or extensions do not have."""
    if not entry.exists_in(me.options.epoch):
        raise Refused(msg("implants.warning.epoch", implant=entry.label))
    if not entry.exists_with(me.options.extensions):
        raise Refused(msg("phasesix.refused.extension", entry=entry.label))
