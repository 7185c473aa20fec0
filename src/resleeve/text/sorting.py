"""Alphabetical order, as a German or English reader expects it."""

import re
from functools import cache, lru_cache
from typing import Any

from resleeve.core import limits
from resleeve.text.render import say


def sort_key(label: Any, language: str = "en") -> tuple[int, ...]:
    """The key that sorts a message or text by its wording in this language.

    Both languages use Unicode's default collation, in which `Ä` goes with `A` and `ß` with `ss`.
    Numbers sort by their size.

    >>> sorted(["Zange", "Wache 10", "Ärmel", "Wache 2"], key=sort_key)
    ['Ärmel', 'Wache 2', 'Wache 10', 'Zange']
    """
    return _key(say(label, language)[: limits.NAME])


@lru_cache(maxsize=4096)
def _key(text: str) -> tuple[int, ...]:
    return tuple(_collator().sort_key(re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), text)))


@cache
def _collator() -> Any:
    from pyuca import Collator  # reading its table takes a while

    return Collator()
