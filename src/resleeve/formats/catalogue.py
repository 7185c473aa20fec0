"""A catalogue: what there is to buy, learn or meet, by kind. Also its versioned YAML or JSON document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from resleeve.core import limits
from resleeve.core.errors import InputError, Invalid, Problem
from resleeve.core.messages import Message, msg
from resleeve.core.model import Model
from resleeve.core.validation import unknown, validate
from resleeve.formats.characters import SCHEMA_KEY, blanks_as_defaults, version_of
from resleeve.rules.common.character import check_unique

if TYPE_CHECKING:
    from resleeve.rules.eclipse.ego import EgoPackage
    from resleeve.rules.eclipse.morph import Morph
    from resleeve.rules.gurps import rows
    from resleeve.rules.implants.implant import CatalogueImplant
    from resleeve.rules.phasesix import entries

VERSION = 1

_PHASESIX = {
    "lineages": "phasesix.entries:Lineage",
    "templates": "phasesix.entries:Template",
    "weapons": "phasesix.entries:Weapon",
    "weapon_modifications": "phasesix.entries:WeaponModification",
    "armour": "phasesix.entries:Armour",
    "items": "phasesix.entries:Item",
    "spells": "phasesix.entries:Spell",
    "spell_modifications": "phasesix.entries:SpellModification",
    "quirks": "phasesix.entries:Quirk",
    "foes": "phasesix.entries:Foe",
}
_ECLIPSE = {
    "morphs": "eclipse.morph:Morph",
    "ego_packages": "eclipse.ego:EgoPackage",
    "skills": "gurps.rows:Skill",
    "traits": "gurps.rows:Trait",
    "trait_modifiers": "gurps.rows:TraitModifier",
    "equipment": "gurps.rows:Equipment",
}
_MODELS = {"implants": "implants.implant:CatalogueImplant", **_PHASESIX, **_ECLIPSE}
KINDS = tuple(_MODELS)
KINDS_OF: Mapping[str, tuple[str, ...]] = {
    "phasesix": ("implants", *_PHASESIX),
    "eclipse": ("implants", *_ECLIPSE),
}
_BODY_FIGURES = ("st", "dx", "ht", "hp", "move", "dr")
"""What an infomorph lacks."""
_NOT_ENTRIES = ("version", "report", SCHEMA_KEY)


@cache
def entry_model(kind: str) -> type[Model]:
    """Imported on demand, so that one game's catalogue does not load the other game."""
    module, _, name = _MODELS[kind].partition(":")
    model: type[Model] = getattr(import_module(f"resleeve.rules.{module}"), name)
    return model


def kind_label(kind: str) -> Message:
    return msg(f"library.kind.{kind}")


@dataclass(frozen=True)
class Catalogue:
    """Every entry has an `id`, a `name` and a `label`."""

    implants: "tuple[CatalogueImplant, ...]" = ()
    lineages: "tuple[entries.Lineage, ...]" = ()
    templates: "tuple[entries.Template, ...]" = ()
    weapons: "tuple[entries.Weapon, ...]" = ()
    weapon_modifications: "tuple[entries.WeaponModification, ...]" = ()
    armour: "tuple[entries.Armour, ...]" = ()
    items: "tuple[entries.Item, ...]" = ()
    spells: "tuple[entries.Spell, ...]" = ()
    spell_modifications: "tuple[entries.SpellModification, ...]" = ()
    quirks: "tuple[entries.Quirk, ...]" = ()
    foes: "tuple[entries.Foe, ...]" = ()
    morphs: "tuple[Morph, ...]" = ()
    ego_packages: "tuple[EgoPackage, ...]" = ()
    skills: "tuple[rows.Skill, ...]" = ()
    traits: "tuple[rows.Trait, ...]" = ()
    trait_modifiers: "tuple[rows.TraitModifier, ...]" = ()
    equipment: "tuple[rows.Equipment, ...]" = ()

    def of(self, kind: str) -> tuple[Any, ...]:
        found: tuple[Any, ...] = getattr(self, kind)
        return found

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        """Each entry with its kind."""
        return ((field.name, entry) for field in fields(self) for entry in self.of(field.name))

    def __len__(self) -> int:
        return sum(self.counts().values())

    def counts(self) -> dict[str, int]:
        return {kind: len(self.of(kind)) for kind in KINDS if self.of(kind)}

    @staticmethod
    def gather(found: Iterable[tuple[str, Any]]) -> "Catalogue":
        """From kinds and entries. An entry whose id is taken gets a number after it."""
        kinds: dict[str, list[Any]] = {}
        for kind, entry in with_unique_ids(found):
            kinds.setdefault(kind, []).append(entry)
        return Catalogue(**{kind: tuple(listed) for kind, listed in kinds.items()})

    def updated(self, newer: "Catalogue") -> "Catalogue":
        """With the entries of `newer` added; those with a known id take the old ones' places."""
        latest = {(kind, entry.id): entry for kind, entry in (*self, *newer)}
        return Catalogue.gather((kind, entry) for (kind, _), entry in latest.items())

    def without(self, kind: str, *ids: str) -> "Catalogue":
        gone = {(kind, id) for id in ids}
        return Catalogue.gather(pair for pair in self if (pair[0], pair[1].id) not in gone)

    def to_data(self, *, full: bool = False) -> dict[str, Any]:
        """The document. With `full`, every kind and each entry's defaults are spelled out."""
        dump = spelled_out if full else lambda entry: entry.to_data()
        lists = {kind: [dump(entry) for entry in self.of(kind)] for kind in KINDS if full or self.of(kind)}
        return {"version": VERSION, **lists}

    @staticmethod
    def from_data(data: Any) -> "Catalogue":
        """From a document of any version up to today's. Raises `InputError`."""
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
    """What a reader made of some files, and what it could not map."""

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
    return blanks_as_defaults(partial(validate, entry_model(kind)), data)


def spelled_out(entry: Model) -> dict[str, Any]:
    """An entry's data with its own defaults, but not those of its parts."""
    given = entry.to_data()
    defaults = entry.model_dump(mode="json", by_alias=True, exclude=set(given))
    if not getattr(entry, "physical", True):
        defaults |= dict.fromkeys(_BODY_FIGURES)
    order = ("id", "name", *type(entry).model_fields, *given)
    return {key: given.get(key, defaults.get(key)) for key in order if key in given or key in defaults}


def _entries(kind: Any, listed: Any) -> list[Any]:
    if kind not in KINDS:
        raise InputError(unknown(str(kind), KINDS)).inside(str(kind))
    if not isinstance(listed, list | tuple | None):
        raise InputError(msg("input.list")).inside(kind)
    listed = listed or ()
    made = _built(kind, listed, range(len(listed)))
    try:
        # Entries may share a name, and so the id made from it; only an id that was typed twice is a slip.
        typed = (e.id if "id" in listed[index] else f"\0{index}" for index, e in enumerate(made))
        check_unique(typed, kind)
    except Invalid as error:
        raise InputError(Problem(error.cause, error.path)) from None
    return made


def _built(kind: str, listed: Sequence[Any], indexes: Iterable[int]) -> list[Any]:
    made = []
    problems: list[Problem] = []
    for index in indexes:
        try:
            made.append(build_entry(kind, listed[index]))
        except InputError as error:
            problems += error.inside(kind, index).problems
            if len(problems) >= limits.REPORTED_PROBLEMS:
                break
    if problems:
        raise InputError(*problems)
    return made
