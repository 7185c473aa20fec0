"""What Resleeve ships with: a catalogue file for each kind, and ready characters."""

import json
from functools import cache
from pathlib import Path

from resleeve.formats.catalogue import KINDS_OF, Catalogue
from resleeve.formats.characters import from_document
from resleeve.rules.common.character import Character

FOLDER = Path(__file__).parent
_KNOWN_TO_THE_RULES = ("skills", "traits")


@cache
def starter_entries(kind: str) -> Catalogue:
    """The skills and traits that the rules know are always there; a file adds to them by their ids."""
    path = FOLDER / f"{kind}.json"
    document = json.loads(path.read_bytes()) if path.exists() else {}
    if kind not in _KNOWN_TO_THE_RULES:
        return Catalogue.from_data(document)
    from resleeve.rules.eclipse.builtin_catalogue import known_skills, known_traits

    entries = {
        entry.id: entry.to_data() for entry in (known_skills() if kind == "skills" else known_traits())
    }
    for index, more in enumerate(document.get(kind, ())):
        known = entries.get(key := more.get("id", index), {})
        german = {**known.get("translations", {}).get("de", {}), **more.get("translations", {}).get("de", {})}
        entries[key] = {**known, **more, "translations": {"de": german} if german else {}}
    return Catalogue.from_data({kind: list(entries.values())})


def starter_catalogue(ruleset: str) -> Catalogue:
    return Catalogue.gather(pair for kind in KINDS_OF[ruleset] for pair in starter_entries(kind))


def ready_characters(ruleset: str | None = None) -> dict[str, Character]:
    """By the name of their file."""
    documents = {
        path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("characters/*.json"))
    }
    return {
        name: from_document(data) for name, data in documents.items() if ruleset in (None, data["ruleset"])
    }
