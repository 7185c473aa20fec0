"""The API's description, made from its routes and from the rules' own models."""

import inspect
import json
import re
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from resleeve import __version__
from resleeve.core.hints import FromCatalogue, hint
from resleeve.core.model import Model
from resleeve.formats.schema import character_schema
from resleeve.rules.games import RULESETS, game
from resleeve.server import limits
from resleeve.server.api.routing import PREFIX, ROUTES, Route
from resleeve.server.api.shapes import EntryData, Error

Schema = dict[str, Any]
_HOME = "#/components/schemas/"
_ERRORS = {
    "401": "No token, or none that works.",
    "403": "Your role does not allow this.",
    "404": "There is no such thing, or you may not know of it.",
    "409": "The rules refuse it, or someone else's edit is in the way. Nothing has changed.",
    "422": "The input cannot be read.",
    "default": "413: too large. 429: try later. 503: the database is unreachable. 507: the disk is full.",
}


class _Schemas:
    """The shared definitions. Each group has a prefix, as two games may use one name."""

    def __init__(self) -> None:
        self.all: dict[str, Schema] = {}

    def add(self, schema: Schema, prefix: str = "") -> Schema:
        moved: Schema = json.loads(json.dumps(schema).replace("#/$defs/", _HOME + prefix))
        moved.pop("$schema", None)
        self.all |= {prefix + name: inner for name, inner in moved.pop("$defs", {}).items()}
        return moved

    def named(self, name: str, schema: Schema) -> Schema:
        self.all[name] = schema
        return {"$ref": _HOME + name}

    def of(self, kind: Any) -> Schema:
        schema = self.add(TypeAdapter(kind).json_schema())
        return self.named(schema["title"], schema) if "title" in schema else schema

    def actions(self, ruleset: str) -> list[Schema]:
        actions = game(ruleset).actions
        adapters = [(name, "validation", TypeAdapter(action)) for name, action in actions.items()]
        references, definitions = TypeAdapter.json_schemas(adapters)  # type: ignore[arg-type]
        for (name, _), reference in references.items():
            schema = definitions["$defs"][reference["$ref"].rpartition("/")[2]]
            properties = schema["properties"]
            for field, info in actions[name].model_fields.items():
                if hint(info, FromCatalogue):
                    by_name = {"type": "string", "description": "A catalogue entry's id or name."}
                    properties[field] = {"anyOf": [properties[field], by_name]}
            schema["properties"] = {"do": {"const": name}, **properties}
            schema["required"] = ["do", *schema.get("required", [])]
        found: list[Schema] = self.add({"anyOf": list(references.values()), **definitions}, f"{ruleset}.")[
            "anyOf"
        ]
        return found


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _parameters(path: str, query: type[Model] | None = None) -> list[Schema]:
    found = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if name == "seq" else "string"},
        }
        for name in re.findall(r"\{(\w+)\}", path)
    ]
    for name, schema in (query.model_json_schema()["properties"] if query else {}).items():
        # A parameter is left out, not null.
        [kind] = [one for one in schema.get("anyOf", [schema]) if one.get("type") != "null"]
        found.append(
            {"name": name, "in": "query", "description": schema.get("description", ""), "schema": kind}
        )
    return found


def _responses(content: Schema) -> Schema:
    errors = {status: {"$ref": f"#/components/responses/{status}"} for status in _ERRORS}
    return {"200": {"description": "Done.", "content": content}, **errors}


def _operation(route: Route, schemas: _Schemas) -> Schema:
    reply = get_type_hints(route.function)["return"]
    same = [other for other in ROUTES if other.function is route.function]
    operation = {
        "operationId": route.function.__name__ + ("_" + route.path.split("/")[-2] if len(same) > 1 else ""),
        "summary": inspect.getdoc(route.function),
        "tags": [route.function.__module__.rpartition(".")[2]],
        "parameters": (parameters := _parameters(route.path, route.query)),
        "responses": _responses(
            _json(schemas.of(reply)) if route.gives.endswith("json") else {route.gives: {}}
        ),
    }
    if route.keyed:
        about = "Sent again with the same key, the request counts once. An action replays its first reply."
        schema = {"type": "string", "maxLength": limits.KEY}
        parameters.append({"name": "Idempotency-Key", "in": "header", "description": about, "schema": schema})
    if route.body == "file":
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": {}}}
    elif isinstance(route.body, str):
        body = {"type": "object"} if route.body == "any" else {"$ref": _HOME + route.body.title()}
        operation["requestBody"] = {"required": True, "content": _json(body)}
    elif route.body:
        operation["requestBody"] = {"required": True, "content": _json(schemas.of(route.body))}
    return operation


def _events(schemas: _Schemas) -> Schema:
    resume = {"name": "Last-Event-ID", "in": "header", "schema": {"type": "integer", "minimum": 0}}
    return {
        "operationId": "follow_events",
        "summary": "Server-sent events: one for each entry that you may read, with its `seq` as the id.",
        "tags": ["play"],
        "parameters": [*_parameters("{id}"), resume],
        "responses": _responses({"text/event-stream": {"schema": schemas.of(EntryData)}}),
    }


@cache
def description() -> str:
    schemas = _Schemas()
    schemas.named("Character", schemas.add(character_schema(), "character."))
    schemas.named("Action", {"anyOf": [one for ruleset in RULESETS for one in schemas.actions(ruleset)]})
    paths: dict[str, Schema] = {f"/{PREFIX}/campaigns/{{id}}/events": {"get": _events(schemas)}}
    for route in ROUTES:
        paths.setdefault(f"/{PREFIX}{route.path}", {})[route.method.lower()] = _operation(route, schemas)
    error = _json(schemas.of(Error))
    components = {
        "schemas": schemas.all,
        "responses": {status: {"description": text, "content": error} for status, text in _ERRORS.items()},
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return json.dumps(
        {
            "openapi": "3.1.0",
            "info": {"title": "Resleeve", "version": __version__},
            "security": [{"token": []}],
            "paths": dict(sorted(paths.items())),
            "components": components,
        }
    )
