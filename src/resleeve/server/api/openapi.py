"""Adds what Ninja cannot know to its OpenAPI document: characters, actions, errors and the event stream."""

import json
from functools import cache
from typing import Any

from ninja import NinjaAPI
from pydantic import TypeAdapter
from pydantic.json_schema import models_json_schema

from resleeve.core.hints import FromCatalogue, hint
from resleeve.formats.schema import character_schema
from resleeve.rules.games import RULESETS, game
from resleeve.server.api.routing import PREFIX
from resleeve.server.api.shapes import Error

Schema = dict[str, Any]
_SCHEMAS = "#/components/schemas/"
_ERRORS = {
    "401": "No token, or none that works.",
    "403": "Your role does not allow this.",
    "404": "There is no such thing, or you may not know of it.",
    "409": "The rules refuse it, or someone else's edit is in the way. Nothing has changed.",
    "422": "The input cannot be read.",
    "default": "413: too large. 429: try later. 503: the database is unreachable. 507: the disk is full.",
}


@cache
def document(api: NinjaAPI) -> str:
    """The OpenAPI document, as JSON."""
    found = api.get_openapi_schema()
    found["paths"][f"/{PREFIX}/campaigns/{{id}}/events"] = {"get": _event_stream()}
    for operation in (one for methods in found["paths"].values() for one in methods.values()):
        operation["summary"] = operation.pop("description")
        operation["responses"] |= {code: {"$ref": f"#/components/responses/{code}"} for code in _ERRORS}
        for schema in (parameter["schema"] for parameter in operation["parameters"]):
            schema |= schema.pop("anyOf", [{}])[0]  # an optional parameter is left out, never null
    schemas = found["components"]["schemas"]
    schemas["Character"] = _add(schemas, character_schema(), "character.")
    actions = (_add(schemas, _actions(ruleset), f"{ruleset}.") for ruleset in RULESETS)
    schemas["Action"] = {"anyOf": [one for of_game in actions for one in of_game["anyOf"]]}
    schemas["Error"] = _add(schemas, TypeAdapter(Error).json_schema())
    error = {"application/json": {"schema": {"$ref": _SCHEMAS + "Error"}}}
    found["components"] |= {
        "responses": {status: {"description": text, "content": error} for status, text in _ERRORS.items()},
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return json.dumps(found | {"security": [{"token": []}]})


def _add(schemas: Schema, schema: Schema, prefix: str = "") -> Schema:
    """Moves a schema's definitions into `schemas`. They get a prefix, as two games may use one name."""
    moved: Schema = json.loads(json.dumps(schema).replace("#/$defs/", _SCHEMAS + prefix))
    moved.pop("$schema", None)
    schemas |= {prefix + name: inner for name, inner in moved.pop("$defs", {}).items()}
    return moved


def _actions(ruleset: str) -> Schema:
    """A game's actions as they are sent: with `do`, and with a name wherever a catalogue entry can stand."""
    actions = game(ruleset).actions
    references, definitions = models_json_schema([(action, "validation") for action in actions.values()])
    for name, action in actions.items():
        schema = definitions["$defs"][references[action, "validation"]["$ref"].rpartition("/")[2]]
        properties = schema["properties"] = {"do": {"const": name}, **schema["properties"]}
        schema["required"] = ["do", *schema.get("required", [])]
        for field, info in action.model_fields.items():
            if hint(info, FromCatalogue):
                by_name = {"type": "string", "description": "A catalogue entry's id or name."}
                properties[field] = {"anyOf": [properties[field], by_name]}
    return {"anyOf": list(references.values()), **definitions}


def _event_stream() -> Schema:
    """The one route that Ninja does not serve."""
    events = {"text/event-stream": {"schema": {"$ref": _SCHEMAS + "EntryData"}}}
    return {
        "operationId": "follow_events",
        "description": "Server-sent events: one for each entry that you may read, with its `seq` as the id.",
        "tags": ["play"],
        "parameters": [
            {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}},
            {"name": "Last-Event-ID", "in": "header", "schema": {"type": "integer", "minimum": 0}},
        ],
        "responses": {"200": {"description": "OK", "content": events}},
    }
