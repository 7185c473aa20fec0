"""The JSON Schema of character files, from the models."""

from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core.core_schema import ModelSchema

from resleeve.core.model import Model
from resleeve.formats.backups import CHANGES
from resleeve.formats.characters import SCHEMA_KEY, VERSION
from resleeve.rules.games import RULESETS, game
from resleeve.text import field_help, field_label, known, say

_NAMING = ("name", "id")


class _AsWritten(GenerateJsonSchema):
    """Labels the fields, and requires only the keys that a file must have."""

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        found = super().model_schema(schema)
        model = schema["cls"]
        for name, about in found.get("properties", {}).items():
            if about.get("default", True) in (None, {}):
                del about["default"]
            about.pop("title", None)
            if issubclass(model, Model) and known((label := field_label(model, name)).code):
                about["title"] = say(label)
                if help := field_help(model, name):
                    about["description"] = say(help)
        required = found.pop("required", [])
        implied = [key for key in _NAMING if key in required and _follows_from_the_other(model, key)]
        if len(implied) == len(_NAMING):
            found["anyOf"] = [{"required": [key]} for key in _NAMING]
        if required := [key for key in required if key not in implied]:
            found["required"] = required
        return found


def _follows_from_the_other(model: type[BaseModel], key: str) -> bool:
    """Whether the model makes up an id from a name, or a name from an id."""
    try:
        model.model_validate({other: "example" for other in _NAMING if other != key})
    except ValidationError as error:
        return all(detail["loc"] != (key,) for detail in error.errors())
    return True


def character_schema(ruleset: str | None = None) -> dict[str, Any]:
    """The schema for one game's characters, or for those of every game."""
    rulesets = RULESETS if ruleset is None else (ruleset,)
    models = {name: game(name).character for name in rulesets}
    references, definitions = models_json_schema(
        [(model, "validation") for model in models.values()], schema_generator=_AsWritten
    )
    cases = []
    for name, model in models.items():
        reference = references[model, "validation"]
        properties = definitions["$defs"][reference["$ref"].rpartition("/")[2]]["properties"]
        properties["version"] = {"type": "integer", "minimum": 1, "maximum": VERSION, "default": 1}
        properties[SCHEMA_KEY] = {"type": "string"}
        if model.backup_model:
            properties[CHANGES] = {"type": "array", "items": {"type": "array", "items": {"type": "object"}}}
        is_this_game = {"properties": {"ruleset": {"const": name}}, "required": ["ruleset"]}
        cases.append({"if": is_this_game, "then": reference})
    return {
        "$schema": _AsWritten.schema_dialect,
        "title": "Resleeve character",
        "type": "object",
        "required": ["ruleset", "name"],
        "properties": {"ruleset": {"enum": list(rulesets)}, "name": {"type": "string"}},
        "allOf": cases,
        **definitions,
    }
