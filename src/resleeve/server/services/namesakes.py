"""Characters of the same name are numbered in the order in which the players came to know them.

So no number gives a hidden one away, and showing or hiding one changes no number that players have seen.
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


def _numbers(cards: Sequence[CharacterSummary], revealing: str = "") -> dict[str, int]:
    """By id, for those of the cards that share a name."""
    counts = Counter(card.name for card in cards)
    namesakes = {card.id: card for card in cards if counts[card.name] > 1}
    if not namesakes:
        return {}
    parts = ParticipantRow.objects.filter(character_id__in=namesakes).values_list("character_id")
    made = dict(parts.filter(made=True).annotate(Min("entry_id")))
    shown = dict(parts.filter(entry__kind="character", entry__do="reveal").annotate(Min("entry_id")))

    def known_since(card: CharacterSummary) -> float:
        if card.id in shown:
            return float(shown[card.id])
        return _NOW if card.id == revealing else inf if card.hidden else made.get(card.id, _NOW)

    seen: Counter[str] = Counter()
    numbers = {}
    for card in sorted(namesakes.values(), key=known_since):
        seen[card.name] += 1
        numbers[card.id] = seen[card.name]
    return numbers


def _given(card: K, numbers: dict[str, int]) -> K:
    number = card.namesake if card.deleted and card.id not in numbers else numbers.get(card.id, 1)
    return card if number == card.namesake else replace(card, namesake=number)


def numbered(cards: Sequence[K]) -> list[K]:
    """For a whole list of a campaign's characters, oldest first."""
    numbers = _numbers(cards)
    return [_given(card, numbers) for card in cards]


def summaries(rows: QuerySet[CharacterRow]) -> list[CharacterSummary]:
    """These characters, oldest first and not yet numbered."""
    return [CharacterSummary(*one) for one in rows.order_by("created", "id").values_list(*SUMMARY_COLUMNS)]


def with_number(
    card: K, campaign_id: str, *, revealing: bool = False, unsaved: Mapping[str, CharacterSummary] = EMPTY
) -> K:
    """With `revealing`, the number that a hidden character has from now on. `unsaved` overrides rows."""
    rows = CharacterRow.objects.filter(Q(name=card.name) | Q(pk__in=list(unsaved)), campaign_id=campaign_id)
    cards = {one.id: one for one in summaries(rows)} | dict(unsaved)
    namesakes = [one for one in cards.values() if one.name == card.name and not one.deleted]
    return _given(card, _numbers(namesakes, card.id if revealing else ""))


def read_character(id: str) -> tuple[Record, Campaign]:
    """A numbered character with its campaign, read in one statement. It checks no permission."""
    if not (rows := queries.character_and_namesakes(id)):
        raise not_found()
    campaign = Campaign.of(rows[0][2])
    records = numbered([Record.of(row, backups, campaign) for row, backups, _ in rows])
    return next(one for one in records if one.id == id), campaign
