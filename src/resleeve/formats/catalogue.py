"""A catalogue of things to buy, learn or meet, and its versioned YAML or JSON document."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pkgutil import resolve_name
from typing import Any

from resleeve.core import limits
from resleeve.core.errors import InputError, Invalid, Problem
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model
from resleeve.core.validation import unknown, validate
from resleeve.formats.characters import SCHEMA_KEY, blanks_as_defaults, version_of
from resleeve.formats.game_catalogues import Kind, game_catalogues, owner_of, variant_of, variants
from resleeve.rules.common.character import check_unique

VERSION = 2
KINDS: Mapping[str, Kind] = {
    name: owner_of(name).kinds[name] for game in game_catalogues().values() for name in game.kinds
}
KINDS_OF: Mapping[str, tuple[str, ...]] = {key: tuple(game.kinds) for key, game in game_catalogues().items()}
_NOT_ENTRIES = ("version", "report", SCHEMA_KEY)


@cache
def entry_model(kind: str, ruleset: str | None = None) -> type[Model]:
    model: type[Model] = resolve_name(owner_of(kind, ruleset).kinds[kind].model)
    return model


def version_for(entry: Model) -> int:
    """The earliest version that holds the entry, so that as many releases as possible can read it."""
    return VERSION if variant_of(entry) or not entry.fits_version_1() else 1


def kind_label(kind: str) -> Message:
    return msg(f"library.kind.{kind}")


@dataclass(frozen=True)
class Catalogue:
    """Entries by kind. Every entry has an `id`, a `name` and a `label`."""

    by_kind: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Only the kinds that have entries, in the order of `KINDS`."""

    def of(self, kind: str) -> tuple[Any, ...]:
        return self.by_kind.get(kind, ())

    def __getattr__(self, kind: str) -> tuple[Any, ...]:
        """`catalogue.implants` is `catalogue.of("implants")`."""
        if kind not in KINDS:
            raise AttributeError(kind)
        return self.of(kind)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        """Each entry with its kind."""
        return ((kind, entry) for kind, entries in self.by_kind.items() for entry in entries)

    def __len__(self) -> int:
        return sum(self.counts().values())

    def __hash__(self) -> int:
        """By its size alone: hashing thousands of entries would take longer than searching them."""
        return len(self)

    def counts(self) -> dict[str, int]:
        return {kind: len(entries) for kind, entries in self.by_kind.items()}

    @staticmethod
    def gather(found: Iterable[tuple[str, Any]]) -> "Catalogue":
        """Builds one from pairs of kind and entry. An id that is taken gets a number after it."""
        kinds: dict[str, list[Any]] = {}
        for kind, entry in with_unique_ids(found):
            kinds.setdefault(kind, []).append(entry)
        return Catalogue({kind: tuple(kinds[kind]) for kind in KINDS if kind in kinds})

    def updated(self, newer: "Catalogue") -> "Catalogue":
        """With the entries of `newer` added; those with a known id take the old ones' places."""
        latest = {(kind, entry.id): entry for kind, entry in (*self, *newer)}
        return Catalogue.gather((kind, entry) for (kind, _), entry in latest.items())

    def for_game(self, ruleset: str) -> "Catalogue":
        """Only what that game can use."""
        own = (pair for pair in self if pair[0] in KINDS_OF[ruleset])
        return Catalogue.gather(pair for pair in own if isinstance(pair[1], entry_model(pair[0], ruleset)))

    def without(self, kind: str, *ids: str) -> "Catalogue":
        gone = {(kind, id) for id in ids}
        return Catalogue.gather(pair for pair in self if (pair[0], pair[1].id) not in gone)

    def to_data(self, *, full: bool = False) -> dict[str, Any]:
        """The document. With `full`, every kind and each entry's defaults are spelled out."""
        lists = {
            kind: [spelled_out(kind, entry) if full else entry.to_data() for entry in self.of(kind)]
            for kind in (KINDS if full else self.by_kind)
        }
        return {"version": max((version_for(entry) for _, entry in self), default=1), **lists}

    @staticmethod
    def from_data(data: Any) -> "Catalogue":
        """Reads a document of any version up to today's. Raises `InputError`."""
        if not isinstance(data, Mapping) or {"ruleset", "name"} <= data.keys():
            raise InputError(msg("input.empty") if data is None else msg("library.not_a_catalogue"))
        version_of(data, VERSION)
        lists = {kind: listed for kind, listed in data.items() if kind not in _NOT_ENTRIES}
        found: list[tuple[str, Any]] = []
        problems: list[Problem] = []
        for kind, listed in lists.items():
            try:
                found += ((kind, entry) for entry in _entries(kind, listed))
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems[: limits.REPORTED_PROBLEMS])
        return Catalogue.gather(found)


@dataclass(frozen=True)
class Reading:
    """A catalogue that was read from files, with notes on what could not be used."""

    catalogue: Catalogue
    report: tuple[Message, ...] = ()


def with_unique_ids(
    found: Iterable[tuple[str, Any]], longest: int = limits.NAME
) -> Iterator[tuple[str, Any]]:
    last: dict[tuple[str, str], int] = {}
    for kind, entry in found:
        id = first = entry.id[:longest]
        while (kind, id) in last:
            last[kind, first] += 1
            id = f"{first[: longest - 8]}-{last[kind, first]}"
        last[kind, id] = 1
        yield kind, entry if id == entry.id else entry.replace(id=id)


def build_entry(kind: str, data: Any) -> Any:
    """One entry of this kind. Raises `InputError`."""
    return blanks_as_defaults(partial(validate, _model_for(kind, data)), data)


def _model_for(kind: str, data: Any) -> type[Model]:
    """Of the games' models for this kind, the first of those that know most of the data's keys."""
    first = entry_model(kind)
    if not isinstance(data, Mapping) or data.keys() <= first.model_fields.keys():
        return first
    models = (first, *(entry_model(kind, ruleset) for ruleset in variants(kind)))
    return max(models, key=lambda model: len(data.keys() & model.model_fields.keys()))


def spelled_out(kind: str, entry: Model) -> dict[str, Any]:
    """An entry's data with its own defaults, but not those of its parts."""
    given = entry.to_data()
    defaults = entry.model_dump(mode="json", by_alias=True, exclude=set(given))
    defaults |= dict.fromkeys(owner_of(kind, variant_of(entry)).absent_fields(entry))
    order = ("id", "name", *type(entry).model_fields, *given)
    return {key: given.get(key, defaults.get(key)) for key in order if key in given or key in defaults}


def _entries(kind: Any, listed: Any) -> list[Any]:
    if kind not in KINDS:
        raise InputError(unknown(str(kind), KINDS)).inside(str(kind))
    if not isinstance(listed, list | tuple | None):
        raise InputError(msg("input.list")).inside(kind)
    listed = listed or ()
    made = []
    problems: list[Problem] = []
    for index, data in enumerate(listed):
        try:
            made.append(build_entry(kind, data))
        except InputError as error:
            problems += error.inside(kind, index).problems
            if len(problems) >= limits.REPORTED_PROBLEMS:
                break
    if problems:
        raise InputError(*problems)
    try:
        # Entries may share a name, and so the id made from it; only an id that was typed twice is a slip.
        typed = (e.id if "id" in listed[index] else f"\0{index}" for index, e in enumerate(made))
        check_unique(typed, kind)
    except Invalid as error:
        raise InputError(Problem(error.cause, error.path)) from None
    return made
