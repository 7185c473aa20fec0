"""Characters of the same name are numbered. The hidden come last, so that no number gives one away."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from resleeve.server.services.records import Card
from resleeve.server.store import quick

K = TypeVar("K", bound=Card)


def _numbers(characters: Iterable[tuple[str, str, bool]]) -> dict[str, int]:
    """By id, from each character's id, name and whether it is hidden, oldest first."""
    seen: Counter[str] = Counter()
    numbers = {}
    for id, name, _ in sorted(characters, key=lambda one: one[2]):
        seen[name] += 1
        numbers[id] = seen[name]
    return numbers


def _given(card: K, numbers: dict[str, int]) -> K:
    number = numbers.get(card.id, card.namesake)
    return card if number == card.namesake else replace(card, namesake=number)


def numbered(cards: Sequence[K]) -> list[K]:
    """For a whole list of a campaign's characters, oldest first."""
    numbers = _numbers((card.id, card.name, card.hidden) for card in cards)
    return [_given(card, numbers) for card in cards]


def with_number(card: K, campaign_id: str) -> K:
    return _given(card, _numbers(quick.cards(campaign_id, ("id", "name", "hidden"), deleted=False)))
