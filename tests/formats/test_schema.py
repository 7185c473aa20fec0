import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from resleeve.formats.characters import from_document, to_document
from resleeve.formats.schema import character_schema
from resleeve.library.starter import ready_characters

CASES = [
    case for path in Path(__file__).parents[1].glob("cases/*.json") for case in json.loads(path.read_bytes())
]
ADA, KESTREL = {"ruleset": "phasesix", "name": "Ada"}, {"ruleset": "eclipse", "name": "Kestrel"}
SHORTHANDS = [
    {**ADA, "$schema": "schema.json", "version": 1, "implants": [{"id": "eye"}, {"name": "Ear"}]},
    {**KESTREL, "ego": {"traits": [{"name": "Fearlessness", "level": 2, "points": 4}]}},
    {
        **KESTREL,
        "morphs": [{"name": "Splicer", "kind": "biomorph", "hp": 12, "fp": 9, "bonuses": {"per": 1}}],
    },
]


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(json.dumps(character_schema()))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_what_is_read_or_written_is_valid(validator):
    written = [case["character"] for case in CASES] + SHORTHANDS
    characters = [*map(from_document, written), *ready_characters().values()]
    for document in (*written, *map(to_document, characters)):
        validator.validate(document)


@pytest.mark.parametrize(
    "document",
    [
        {"name": "Ada"},
        {"ruleset": "chess", "name": "Ada"},
        {**ADA, "wonds": 1},
        {**ADA, "wounds": -1},
        {**ADA, "version": 99},
        {**ADA, "ego": {}},
        {**ADA, "implants": [{"strain": 1}]},
        {**ADA, "implants": [{"id": "eye", "slots": {"tail": 1}}]},
        {**KESTREL, "ego": {"iq": "high"}},
    ],
)
def test_what_is_refused_is_invalid(validator, document):
    assert not validator.is_valid(document)
