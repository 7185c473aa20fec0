"""Large data is tried by a sample first, so that most faults are told without checking it whole.

That takes seconds. And pydantic collects every error before it reports any, which for half a million takes
most of a GiB. The sample is the data's beginning, and whatever stands out further on.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, islice
from typing import Any

from resleeve.core.errors import InputError, Path, Problem

_LARGE = 20_000
_LONG = 2_000
_BEGINNING = 1_000
_UNUSUAL = 500
_LIST_LIMITS = (500, 2_000)
"""The limits of the models' long lists lie in this range. The sample keeps enough entries to pass them."""
_KEYS = 100
"""More than any model has fields."""
_CHOICES = 20
"""Where a key has no more values than these, each is tried."""
_CONVINCING = 5
"""Leaving entries out can cause a few problems by itself, such as a worn morph that is no longer there."""
_COUNTS_ENTRIES = ("pending_failures",)
"""Leaving entries out can make this too high in every body."""
_IN_THE_VALUE = frozenset(
    f"input.{code}"
    for code in (
        *("but_got", "number", "whole_number", "one_of", "control_characters"),
        *("at_least", "at_most", "text_too_long", "list_too_long"),
    )
)
"""The faults that a value has whatever else is there."""


def levels(data: Any) -> Iterator[list[Any]]:
    """The lists and mappings in `data`, by their depth."""
    level = [data] if isinstance(data, dict | list) else []
    while level:
        yield level
        inside = (holder.values() if isinstance(holder, dict) else holder for holder in level)
        level = [item for items in inside for item in items if type(item) is dict or type(item) is list]


def try_a_sample(build: Callable[[Any], object], data: Any) -> None:
    """Raises the `InputError` of a sample of large data, where the rest could not mend it."""
    if not _is_large(data):
        return
    try:
        sample = _Sample(data)
        build(sample.data)
    except InputError as error:
        problems = [problem for problem in error.problems if problem.path[-1:] != _COUNTS_ENTRIES]
        if len(problems) < _CONVINCING:
            problems = list(filter(_is_certain, problems))
        if problems:
            raise InputError(*map(sample.placed, problems), source=error.source) from None
    except RecursionError:  # the full check names that
        return


def unusual_entries(entries: list[Any]) -> list[int]:
    """Of a long list whose entries are checked one by one: those to try before the others."""
    if len(entries) <= _LONG:
        return []
    return sorted({row for row, _ in islice(_unusual(entries), _UNUSUAL)})


def _is_large(data: Any) -> bool:
    sizes = accumulate(sum(map(len, level)) for level in levels(data))
    return any(size > _LARGE for size in sizes)


def _is_certain(problem: Problem) -> bool:
    code, values = problem.cause.code, problem.cause.values
    is_unknown_key = code.startswith("input.unknown") and problem.path[-1:] == (values.get("word"),)
    return is_unknown_key or code in _IN_THE_VALUE


def _unusual(column: list[Any]) -> Iterator[tuple[int, Path]]:
    """Of values that stand in like places: the extremes of each type, by their row and the path within it."""
    types = list(map(type, column))
    for kind in dict.fromkeys(types):
        rows = [row for row, one in enumerate(types) if one is kind]
        values = column if len(rows) == len(column) else [column[row] for row in rows]
        find = _in_mappings if kind is dict else _in_lists if kind is list else _extremes
        yield from ((rows[index], path) for index, path in find(values))


def _extremes(values: list[Any]) -> Iterator[tuple[int, Path]]:
    kind, picked = type(values[0]), values[:1]
    if kind in (int, float):
        picked = [min(values), max(values)]
    elif kind is str:
        picked = list(dict.fromkeys(values))
        if len(picked) > _CHOICES:
            picked = [min(picked, key=len), max(picked, key=len)]
    return ((values.index(value), ()) for value in picked)


def _in_mappings(mappings: list[dict[str, Any]]) -> Iterator[tuple[int, Path]]:
    rows_with: dict[str, list[int]] = defaultdict(list)
    for row, mapping in enumerate(mappings):
        for key in mapping:
            rows_with[key].append(row)
    for key, rows in islice(rows_with.items(), _KEYS):
        column = [mappings[row][key] for row in rows]
        yield from ((rows[index], (key, *path)) for index, path in _unusual(column))


def _in_lists(lists: list[list[Any]]) -> Iterator[tuple[int, Path]]:
    lengths = list(map(len, lists))
    yield lengths.index(max(lengths)), ()
    starts = [0, *accumulate(lengths)]
    for index, path in _unusual(list(chain.from_iterable(lists))):
        row = bisect_right(starts, index) - 1
        yield row, (index - starts[row], *path)


class _Sample:
    """The same data with fewer entries in its lists."""

    def __init__(self, whole: Any) -> None:
        self.taken = 0
        self.kept: dict[Path, list[int]] = {}
        """The indexes that each list's entries have in the whole."""
        self.wanted: dict[Path, set[str | int]] = defaultdict(set)
        self.unusual: set[Path] = set()
        for _, path in islice(_unusual([whole]), _UNUSUAL):
            self.unusual.add(path)
            for depth, step in enumerate(path):
                self.wanted[path[:depth]].add(step)
        self.data = self._take(whole, ())

    def _take(self, data: Any, path: Path) -> Any:
        self.taken += 1
        if isinstance(data, dict):
            return {key: self._take(value, (*path, key)) for key, value in islice(data.items(), _KEYS)}
        if not isinstance(data, list):
            return data
        lowest, highest = _LIST_LIMITS
        least = highest + 1 if path in self.unusual and len(data) > lowest else 1
        entries: dict[int, Any] = {}
        for index, item in enumerate(data):
            if index and self.taken >= (_LARGE if index < least else _BEGINNING):
                break
            entries[index] = self._take(item, (*path, index))
        for index in sorted(map(int, self.wanted.get(path, set()) - entries.keys())):
            entries[index] = self._take(data[index], (*path, index))
        self.kept[path] = list(entries)
        return list(entries.values())

    def placed(self, problem: Problem) -> Problem:
        """At its place in the whole."""
        path: Path = ()
        for step in problem.path:
            kept = self.kept.get(path, ())
            path += (kept[step] if isinstance(step, int) and step < len(kept) else step,)
        return Problem(problem.cause, path, problem.where)
