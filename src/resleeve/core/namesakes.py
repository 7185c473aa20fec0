"""Numbers for things that have the same name, so that a list tells them apart: Knife, Knife (2)."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import Any, TypeVar

from resleeve.core.hints import Choice
from resleeve.core.messages import LANGUAGES, VERBATIM, Message, msg

T = TypeVar("T", bound=Any)


def _readings(label: Message) -> list[tuple[str, str]]:
    """Two names can differ in one language and be equal in the other."""
    if label.code != VERBATIM:
        return [(label.code, repr(label.values))]
    return [(language, label.values.get(language) or label.values["text"]) for language in LANGUAGES]


def numbered(rows: Iterable[T]) -> list[T]:
    """Named tuples with a `label`, where each that repeats an earlier label has a number behind it."""
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for row in rows:
        readings = _readings(row.label)
        seen.update(readings)
        number = max(seen[reading] for reading in readings)
        label = msg("common.namesake", name=row.label, number=number)
        found.append(row._replace(label=label) if number > 1 else row)
    return found


def choices_of(things: Iterable[Any], ids: Container[str] | None = None) -> Sequence[Choice]:
    """Things with an `id` and a `label` as choices. Those not among `ids` still take up their number."""
    choices = numbered(Choice(thing.id, thing.label) for thing in things)
    return [choice for choice in choices if ids is None or choice.value in ids]
