"""The API against its own description: whatever is sent, the reply is one that it describes."""

import json
import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import Draft202012Validator

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from resleeve.rules.games import RULESETS
from tests.server.api_routes import PREFIX, ROUTES
from tests.server.running import OWNER, Client, ok, seat_a_table

WORDS = st.sampled_from(
    ["", " ", "a\0", "\ud800", "<b>", "٣", "1e999", "-0", "x" * 300, "endurance", "mainspring", "Ada"]
)
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-3, 20)
    | st.integers()
    | st.floats()
    | WORDS
    | st.text(max_size=5)
)
ANYTHING = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def gm(transport):
    return Client("http://127.0.0.1", OWNER, transport)


@pytest.fixture(scope="module")
def api(gm):
    return ok(gm.get(f"/{PREFIX}/openapi.json"))


def bounded(api, schema, depth=2):
    """The schema with its references filled in. Deeper ones become an empty object, as some never end."""
    if isinstance(schema, list):
        return [bounded(api, one, depth) for one in schema]
    if not isinstance(schema, dict):
        return schema
    if isinstance(schema.get("$ref"), str):
        target = api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        return bounded(api, target, depth - 1) if depth else {"const": {}}
    return {key: bounded(api, value, depth) for key, value in schema.items()}


def spoiled(data, body, names):
    """As it is, or with any value under one of its keys."""
    if isinstance(body, dict) and names and data.draw(st.booleans()):
        return {**body, data.draw(st.sampled_from(names)): data.draw(ANYTHING)}
    return body


def check(api, operation, response):
    assert response.status_code in (200, 403, 404, 409, 422), response.text
    described = operation["responses"][str(response.status_code)]
    content = (
        api["components"]["responses"]["default"]["content"] if "$ref" in described else described["content"]
    )
    if schema := content[response.headers["content-type"]].get("schema"):
        Draft202012Validator({**schema, "components": api["components"]}).validate(response.json())


def test_the_description_is_made_of_valid_schemas_and_no_reference_dangles(api):
    schemas = api["components"]["schemas"]
    for part in json.dumps(api).split('"#/components/schemas/')[1:]:
        assert part.partition('"')[0] in schemas
    for name in ("Action", "Character", "Step", "NewCampaign"):
        Draft202012Validator.check_schema(schemas[name])
    actions = Draft202012Validator({**schemas["Action"], "components": api["components"]})
    assert actions.is_valid({"do": "buy_morph", "morph": "townsfolk"})
    assert not actions.is_valid({"do": "shake", "stress": "much"})


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_any_request_to_a_route(gm, api, route):
    operation, table = api["paths"][f"/{PREFIX}{route.path}"][route.method.lower()], seat_a_table(gm)
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    schema = bounded(api, schema, 0 if schema.get("$ref", "").endswith(("/Action", "/Character")) else 2)
    queries = {
        one["name"]: from_schema(one["schema"]) | WORDS
        for one in operation["parameters"]
        if one["in"] == "query"
    }
    member = ok(table.other.api("GET", f"/campaigns/{table.id}"))["member"]
    bodies = from_schema(schema) | ANYTHING if "requestBody" in operation else st.none()

    @settings(max_examples=20 if "requestBody" in operation or queries else 3)
    @given(st.data())
    def send(data):
        values = {"id": table.ada if route.path.startswith("/characters") else table.id, "member": member}
        values |= {"seq": data.draw(st.integers(0, 9) | st.integers(0)), "pass": table.other.link["id"]}
        values["number"] = values["seq"]
        values |= {
            name: quote(data.draw(st.sampled_from(["implants", "a\0", "<b>"])))
            for name in sorted(set(re.findall(r"{(\w+)}", route.path)) - values.keys())
        }
        query = data.draw(st.fixed_dictionaries({}, optional=queries))
        text = "&".join(
            f"{name}={quote(str(value), errors='surrogatepass')}" for name, value in query.items()
        )
        body = spoiled(data, data.draw(bodies), list(schema.get("properties", ())))
        url = f"/{PREFIX}{route.path.format(**values)}?{text}"
        check(api, operation, gm.request(route.method, url, content=json.dumps(body)))

    send()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_arguments_to_each_action(gm, api, ruleset):
    operation, campaign = api["paths"][f"/{PREFIX}/characters/{{id}}/actions"]["post"], gm.campaign(ruleset)
    first, second = (to_document(one) for one in list(ready_characters(ruleset).values())[:2])
    gm.character(campaign, second, name="Ada")
    statuses = set()
    for reference in api["components"]["schemas"]["Action"]["anyOf"]:
        if f"/{ruleset}." not in reference["$ref"]:
            continue
        schema, character = bounded(api, reference, 1), gm.character(campaign, first)

        @settings(max_examples=5)
        @given(st.data(), from_schema(schema), st.just((schema, character)))
        def send(data, action, subject):
            body = spoiled(data, action, [name for name in subject[0]["properties"] if name != "do"])
            response = gm.post(f"/{PREFIX}/characters/{subject[1]}/actions", content=json.dumps(body))
            check(api, operation, response)
            statuses.add(response.status_code)

        send()
    assert statuses == {200, 409, 422}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_character_with_any_value_in_any_field(gm, api, ruleset):
    operation, campaign = api["paths"][f"/{PREFIX}/campaigns/{{id}}/characters"]["post"], gm.campaign(ruleset)
    [case] = [one for one in api["components"]["schemas"]["Character"]["allOf"] if ruleset in str(one["if"])]
    fields = bounded(api, case["then"], 2)["properties"]
    values = {name: st.deferred(lambda name=name: from_schema(fields[name]) | ANYTHING) for name in fields}

    @given(st.data(), st.sampled_from(sorted(fields)))
    def send(data, name):
        body = {"ruleset": ruleset, "name": "Ada", name: data.draw(values[name])}
        check(api, operation, gm.post(f"/{PREFIX}/campaigns/{campaign}/characters", content=json.dumps(body)))

    send()


@pytest.mark.parametrize(
    "body", [b"", b"\xff\xfe\x00", b"[" * 100_000, b"9" * 10_000, b'{"do": NaN}', b"{'do': 1}"], ids=range(6)
)
def test_a_body_that_is_no_json(table, body):
    assert table.player.post(f"/{PREFIX}/characters/{table.ada}/actions", content=body).status_code == 422
