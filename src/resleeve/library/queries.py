"""Turns a search into SQL conditions on a library's index, each with its parameters."""

from collections.abc import Iterator, Sequence
from typing import Any

from resleeve.core import limits
from resleeve.formats.catalogue import KINDS
from resleeve.formats.vocabulary import fold
from resleeve.library.summaries import Filters
from resleeve.rules.implants.body import SIDES

Conditions = tuple[list[str], list[Any]]
SPELLED = "row IN (SELECT row FROM spellings WHERE name"
_WORDS_SEARCHED = 8


def match_levels(text: str) -> Iterator[Conditions]:
    """From the best match to the worst: the whole name, its start, its words, any part, other texts."""
    words = fold(text[: limits.NAME]).split()[:_WORDS_SEARCHED]
    phrase = " ".join(words)
    if not words:
        yield [], []
        return
    yield [f"{SPELLED} = ?)"], [phrase]
    yield [f"{SPELLED} BETWEEN ? AND ?)"], [phrase, phrase + "\U0010ffff"]
    starts = " ".join(f'"{word}"*' for word in words)
    yield ["row IN (SELECT rowid FROM name_words WHERE name_words MATCH ?)"], [starts]
    yield ["instr(names, ?)"] * len(words), sorted(words, key=len, reverse=True)
    if len(phrase) > 2:
        query = " ".join(f'"{word}"' + "*" * (len(word) > 2) for word in words)
        yield ["row IN (SELECT rowid FROM texts WHERE texts MATCH ?)"], [query]


def kind_among(kinds: Sequence[str]) -> str:
    return f"kind IN ({', '.join('?' * len(kinds))})"


def filter_conditions(kinds: Sequence[str], epoch: str | None, filters: Filters) -> Conditions:
    tests = [f"+{kind_among(kinds)}"]
    values: list[Any] = [*kinds]
    for kind in kinds:
        if kind in KINDS and (unlisted := KINDS[kind].unlisted_category):
            tests.append("(+kind != ? OR category != ?)")
            values += (kind, unlisted)
    for test, value in (
        ("(epochs = '' OR instr(epochs, ?))", epoch and f" {epoch} "),
        ("+category = ?", filters.category),
        ("rarity = ?", filters.rarity),
        ("price <= ?", None if filters.max_price is None else float(filters.max_price)),
    ):
        if value is not None:
            tests.append(test)
            values.append(value)
    if region := filters.region:
        regions = [region, *(r for pair, sides in SIDES.items() for r in _overlapping(region, pair, sides))]
        tests.append(f"({' OR '.join(['instr(regions, ?)'] * len(regions))})")
        values += (f" {one} " for one in regions)
    if filters.extensions is not None:
        tests.append(f"(extensions = ''{' OR instr(extensions, ?)' * len(filters.extensions)})")
        values += (f" {extension} " for extension in filters.extensions)
    return tests, values


def _overlapping(region: str, pair: str, sides: Sequence[str]) -> Sequence[str]:
    return sides if region == pair else [pair] if region in sides else []
