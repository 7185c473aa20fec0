"""Numbers the duplicate names in a list: Knife, Knife (2)."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, TypeVar

from resleeve.core.hints import Choice
from resleeve.core.messages import LANGUAGES, VERBATIM, Message, msg

T = TypeVar("T", bound=Any)


def _spellings(label: Message) -> list[tuple[str, str]]:
    """The label in each language, since two names can be equal in just one of them."""
    if label.code != VERBATIM:
        return [(label.code, repr(label.values))]
    return [(language, label.values.get(language) or label.values["text"]) for language in LANGUAGES]


def numbered(rows: Iterable[T], code: str = "common.namesake") -> list[T]:
    """Named tuples with a `label`, where each that repeats an earlier one is numbered as `code` says."""
    seen: dict[tuple[str, str], int] = {}
    found = []
    for row in rows:
        number = 1
        for spelling in _spellings(row.label):
            seen[spelling] = seen.get(spelling, 0) + 1
            number = max(number, seen[spelling])
        if number > 1:
            row = row._replace(label=msg(code, name=row.label, number=number))
        found.append(row)
    return found


def choices_of(things: Iterable[Any], ids: Container[str] | None = None) -> Sequence[Choice]:
    """Things with an `id` and a `label` as choices. Those not among `ids` still take up their number."""
    choices = numbered(Choice(thing.id, thing.label) for thing in things)
    return [choice for choice in choices if ids is None or choice.value in ids]
