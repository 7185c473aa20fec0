"""What Resleeve ships with: the implants that the games share, and each game's own starter data."""

import json
from functools import cache
from pathlib import Path

from resleeve.formats.catalogue import KINDS_OF, Catalogue
from resleeve.formats.characters import from_document
from resleeve.formats.game_catalogues import game_catalogues, owner_of, variants
from resleeve.rules.common.character import Character


@cache
def starter_entries(kind: str, ruleset: str | None = None) -> Catalogue:
    """Those of one game, or of all."""
    if kind == "implants":
        return Catalogue.from_data(json.loads(Path(__file__).with_name("implants.json").read_bytes()))
    games = [owner_of(kind, key) for key in ([ruleset] if ruleset else (None, *variants(kind)))]
    return Catalogue.from_data({kind: [entry for game in games for entry in game.starter_entries(kind)]})


def starter_catalogue(ruleset: str) -> Catalogue:
    return Catalogue.gather(pair for kind in KINDS_OF[ruleset] for pair in starter_entries(kind, ruleset))


def ready_characters(ruleset: str | None = None) -> dict[str, Character]:
    """The ready-made characters, by the name of their file."""
    folders = [
        one.starter for key, one in game_catalogues().items() if one.starter and ruleset in (None, key)
    ]
    paths = {path.stem: path for folder in folders if folder for path in folder.glob("characters/*.json")}
    return {name: from_document(json.loads(paths[name].read_bytes())) for name in sorted(paths)}
