import json
from dataclasses import asdict

import pytest
from pydantic import TypeAdapter

import resleeve

CHARACTERS = [
    *(resleeve.new(start) for start in ("juno", "imre", "barnaby", "adelaide")),
    resleeve.Character({"ruleset": "eclipse", "name": "Infomorph"}),
    resleeve.Character({"ruleset": "phasesix", "name": "Ada", "options": {"magic": True, "horror": True}}),
]


@pytest.mark.parametrize("character", CHARACTERS, ids=repr)
def test_the_typed_sheet_has_every_figure_with_its_declared_type(character):
    stats, sheet = character.stats, character.sheet
    kind = {"eclipse": resleeve.EclipseStats, "phasesix": resleeve.PhaseSixStats}[character.ruleset]
    assert type(stats) is kind and isinstance(stats, resleeve.Stats)
    assert {key: getattr(stats, key) for key in sheet if key != "breakdowns"} | {
        "breakdowns": sheet["breakdowns"]
    } == sheet
    assert TypeAdapter(kind).validate_json(json.dumps(asdict(stats)), strict=True) == stats
