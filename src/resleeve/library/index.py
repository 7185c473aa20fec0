"""A library: a catalogue as one self-contained SQLite image, searched without being loaded."""

import json
import sqlite3
import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.validation import validate
from resleeve.formats.catalogue import KINDS, VERSION, entry_model, with_unique_ids
from resleeve.formats.vocabulary import fold
from resleeve.library.cards import Card, Filters, card, searched_text
from resleeve.rules.implants.body import SIDES

FORMAT = 1
STARTER = "starter"
_WORDS_SEARCHED = 8
_SCHEMA = f"""
    CREATE TABLE about (json TEXT);
    CREATE TABLE cards (row INTEGER PRIMARY KEY, kind, id, {", ".join(Card._fields)}, UNIQUE (kind, id));
    CREATE TABLE entries (row INTEGER PRIMARY KEY, data BLOB);
    CREATE VIRTUAL TABLE texts USING fts5(text, content='', detail=none);
    PRAGMA user_version = {FORMAT};
"""


@dataclass(frozen=True)
class Found:
    """One search result. The whole entry is unpacked only when it is asked for."""

    kind: str
    id: str
    label: Message
    source: str
    rank: tuple[int, str] = field(repr=False)
    packed: bytes = field(repr=False)

    @cached_property
    def entry(self) -> Any:
        return validate(entry_model(self.kind), {**json.loads(zlib.decompress(self.packed)), "id": self.id})


class Library:
    """Its entries' ids start with its name and a colon, so that no two libraries share one."""

    def __init__(self, name: str, place: Path | sqlite3.Connection) -> None:
        self.name = name
        self.prefix = "" if name == STARTER else f"{name}:"
        self._place = place
        self._lock = threading.Lock()

    @staticmethod
    def of(
        name: str, entries: Iterable[tuple[str, Any]], about: Callable[[], dict[str, Any]] = dict
    ) -> "Library":
        """In memory, from kinds and entries. `about` is asked once they have all been read."""
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.executescript(_SCHEMA)
        counts = _fill(database, with_unique_ids(entries, limits.NAME - len(name) - 1))
        told = {**about(), "counts": counts, "catalogue_version": VERSION}
        database.execute("INSERT INTO about VALUES (?)", [json.dumps(told)])
        database.commit()
        return Library(name, database)

    @staticmethod
    def from_blob(name: str, blob: bytes) -> "Library":
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.deserialize(blob or b"\0")
        return Library(name, database)

    def blob(self) -> bytes:
        """Written to a file, it opens as `Library(name, path)`."""
        if isinstance(self._place, Path):
            return self._place.read_bytes()
        with self._lock:
            return self._place.serialize()

    @cached_property
    def about(self) -> dict[str, Any]:
        """What it was built with, and `counts` by kind. Raises `InputError` for a damaged or newer one."""
        [(found,)] = self._ask("PRAGMA user_version")
        if found > FORMAT:
            raise InputError(msg("input.newer_version", found=found, known=FORMAT), source=self.name)
        about: dict[str, Any] = json.loads(self._ask("SELECT json FROM about")[0][0])
        if (found := about["catalogue_version"]) > VERSION:
            raise InputError(msg("input.newer_version", found=found, known=VERSION), source=self.name)
        return about

    @property
    def report(self) -> list[Message]:
        """What its reader could not map."""
        return [Message.from_json(note) for note in self.about.get("report", ())]

    def entries(self, kinds: Sequence[str]) -> Iterator[tuple[str, Any]]:
        """With the ids that they had before they were installed."""
        for kind in kinds:
            for found in self._found("kind = ?", [kind]):
                yield kind, found.entry.but(id=found.id.removeprefix(self.prefix))

    def by_id(self, kind: str, id: str) -> list[Found]:
        return self._found("kind = ? AND id = ?", [kind, id.removeprefix(self.prefix)])

    def by_name(self, kind: str, name: str) -> list[Found]:
        return self._found("kind = ? AND instr(names, ?)", [kind, f"|{fold(name)}|"], limit=50)

    def search(
        self, kinds: Sequence[str], text: str, epoch: str | None, filters: Filters, language: str, limit: int
    ) -> list[Found]:
        """Whole names first, then names that start so, have such a word or hold it, then other texts."""
        tests, values = _filtered(kinds, epoch, filters)
        words = fold(text[: limits.NAME]).split()[:_WORDS_SEARCHED]
        for word in words:
            if len(word) < 3:
                tests.append("instr(names, ?)")
                values.append(word)
            else:
                tests.append("(instr(names, ?) OR row IN (SELECT rowid FROM texts WHERE texts MATCH ?))")
                values += [word, f'"{word}"*']
        phrase = " ".join(words)
        marks = [f"|{phrase}|", f"|{phrase}", f" {phrase}", words[0]] if words else []
        return self._found(" AND ".join(tests), values, marks, language, limit)

    def categories(self, kind: str) -> list[str]:
        rows = self._ask("SELECT DISTINCT category FROM cards WHERE kind = ? AND category != ''", [kind])
        return [category for (category,) in rows]

    def _found(
        self, test: str, values: list[Any], marks: Sequence[str] = (), language: str = "en", limit: int = -1
    ) -> list[Found]:
        cases = " ".join(f"WHEN instr(names, ?) THEN {rank}" for rank in range(len(marks)))
        rank = f"CASE {cases} ELSE {len(marks)} END" if marks else "0"
        name = "lower(de)" if language == "de" else "lower(en)"
        rows = self._ask(
            f"""SELECT kind, id, en, de, closeness, name, data FROM (
                    SELECT row, kind, id, en, de, {rank} AS closeness, {name} AS name FROM cards WHERE {test}
                    ORDER BY closeness, name, row LIMIT ?
                ) JOIN entries USING (row) ORDER BY closeness, name, row""",
            [*marks, *values, limit],
        )
        return [
            Found(kind, self.prefix + id, verbatim(en, de=de), self.name, (closeness, name), data)
            for kind, id, en, de, closeness, name, data in rows
        ]

    def _ask(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        values = [v.encode(errors="replace").decode() if isinstance(v, str) else v for v in values]
        try:
            if isinstance(self._place, sqlite3.Connection):
                with self._lock:
                    return self._place.execute(query, values).fetchall()
            # A file is opened for each question: it holds no memory, and can be replaced at any time.
            address = f"{self._place.resolve().as_uri()}?immutable=1&mode=ro"
            with closing(sqlite3.connect(address, uri=True)) as database:
                return database.execute(query, values).fetchall()
        except sqlite3.DatabaseError:
            raise InputError(msg("library.damaged", name=self.name)) from None


def _filtered(kinds: Sequence[str], epoch: str | None, filters: Filters) -> tuple[list[str], list[Any]]:
    # The book lists lineages among its templates. They cannot be bought, and are found as lineages.
    tests = [f"+kind IN ({', '.join('?' * len(kinds))})", "(category != 'lineage' OR kind != 'templates')"]
    values: list[Any] = [*kinds]
    for test, value in (
        ("(epochs = '' OR instr(epochs, ?))", epoch and f" {epoch} "),
        ("category = ?", filters.category),
        ("rarity = ?", filters.rarity),
        ("price <= ?", None if filters.max_price is None else float(filters.max_price)),
    ):
        if value is not None:
            tests.append(test)
            values.append(value)
    if region := filters.region:
        regions = [region, *(r for pair, sides in SIDES.items() for r in _kin(region, pair, sides))]
        tests.append(f"({' OR '.join(['instr(regions, ?)'] * len(regions))})")
        values += (f" {one} " for one in regions)
    if filters.extensions is not None:
        tests.append(f"(extensions = ''{' OR instr(extensions, ?)' * len(filters.extensions)})")
        values += (f" {extension} " for extension in filters.extensions)
    return tests, values


def _kin(region: str, pair: str, sides: Sequence[str]) -> Sequence[str]:
    return sides if region == pair else [pair] if region in sides else []


def _fill(database: sqlite3.Connection, entries: Iterable[tuple[str, Any]]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for row, (kind, entry) in enumerate(entries):
        data = json.dumps(entry.to_data(), separators=(",", ":")).encode()
        facts = (row, kind, entry.id, *card(kind, entry))
        database.execute(f"INSERT INTO cards VALUES ({', '.join('?' * len(facts))})", facts)
        database.execute("INSERT INTO entries VALUES (?, ?)", (row, zlib.compress(data, 3)))
        database.execute("INSERT INTO texts (rowid, text) VALUES (?, ?)", (row, searched_text(kind, entry)))
        counts[kind] += 1
    return {kind: counts[kind] for kind in KINDS if counts[kind]}
