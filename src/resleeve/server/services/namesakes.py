"""Characters of the same name are numbered in the order in which the players came to know them.

No number gives a hidden one away, and showing or hiding one changes no number that players have seen.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import TypeVar

from django.db.models import Min, Q, QuerySet

from resleeve.core.model import EMPTY
from resleeve.server.errors import not_found
from resleeve.server.services.records import SUMMARY_COLUMNS, Campaign, CharacterSummary, Record
from resleeve.server.store import queries
from resleeve.server.store.models import CharacterRow, ParticipantRow

K = TypeVar("K", bound=CharacterSummary)
_NOW = 2.0**63
"""After every entry that is stored."""


def _numbers(characters: Sequence[CharacterSummary], revealing: str = "") -> dict[str, int]:
    """By id, for those of the characters that share a name."""
    counts = Counter(character.name for character in characters)
    namesakes = {character.id: character for character in characters if counts[character.name] > 1}
    if not namesakes:
        return {}
    parts = ParticipantRow.objects.filter(character_id__in=namesakes).values_list("character_id")
    made = dict(parts.filter(made=True).annotate(Min("entry_id")))
    shown = dict(parts.filter(entry__kind="character", entry__do="reveal").annotate(Min("entry_id")))

    def known_since(character: CharacterSummary) -> float:
        if character.id in shown:
            return float(shown[character.id])
        return (
            _NOW if character.id == revealing else inf if character.hidden else made.get(character.id, _NOW)
        )

    seen: Counter[str] = Counter()
    numbers = {}
    for character in sorted(namesakes.values(), key=known_since):
        seen[character.name] += 1
        numbers[character.id] = seen[character.name]
    return numbers


def _given(character: K, numbers: dict[str, int]) -> K:
    number = (
        character.namesake
        if character.deleted and character.id not in numbers
        else numbers.get(character.id, 1)
    )
    return character if number == character.namesake else replace(character, namesake=number)


def numbered(characters: Sequence[K]) -> list[K]:
    """For a whole list of a campaign's characters, oldest first."""
    numbers = _numbers(characters)
    return [_given(character, numbers) for character in characters]


def summaries(rows: QuerySet[CharacterRow]) -> list[CharacterSummary]:
    """These characters, oldest first and not yet numbered."""
    return [CharacterSummary(*one) for one in rows.order_by("created", "id").values_list(*SUMMARY_COLUMNS)]


def with_number(
    character: K,
    campaign_id: str,
    *,
    revealing: bool = False,
    unsaved: Mapping[str, CharacterSummary] = EMPTY,
) -> K:
    """With `revealing`, the number that a hidden character has from now on. `unsaved` overrides rows."""
    rows = CharacterRow.objects.filter(
        Q(name=character.name) | Q(pk__in=list(unsaved)), campaign_id=campaign_id
    )
    characters = {one.id: one for one in summaries(rows)} | dict(unsaved)
    namesakes = [one for one in characters.values() if one.name == character.name and not one.deleted]
    return _given(character, _numbers(namesakes, character.id if revealing else ""))


def read_character(id: str) -> tuple[Record, Campaign]:
    """A numbered character with its campaign, read in one statement. It checks no permission."""
    if not (rows := queries.character_and_namesakes(id)):
        raise not_found()
    campaign = Campaign.of(rows[0][2])
    records = numbered([Record.of(row, backups, campaign) for row, backups, _ in rows])
    return next(one for one in records if one.id == id), campaign
