"""What the server hands out as a file, it takes in again."""

import pytest

from resleeve.formats import documents
from tests.server.running import KESTREL, ok


@pytest.mark.parametrize(("count", "ending"), [(1, "yaml"), (50, "json")])
def test_homebrew_too_large_for_yaml_comes_as_json(table, count, ending):
    implants = [{"name": f"Spring {number}", "rules": "x" * 45_000} for number in range(count)]
    ok(table.gm.api("POST", f"/campaigns/{table.id}/homebrew", {"implants": implants}))
    file = table.gm.get(f"/campaigns/{table.id}/catalogue/homebrew/export?format=yaml")
    assert file.headers["Content-Disposition"].endswith(f'.{ending}"')
    assert len(documents.parse(file.content).data["implants"]) == count


@pytest.mark.parametrize(("count", "ending"), [(1, "yaml"), (50, "json")])
def test_a_character_too_large_for_yaml_comes_as_json(owner, count, ending):
    campaign = owner.campaign("eclipse")
    traits = [{"name": f"Habit {number}", "points": 0, "rules": "x" * 45_000} for number in range(count)]
    id = owner.character(campaign, KESTREL, ego={"traits": traits})
    file = owner.get(f"/characters/{id}/export/yaml")
    assert file.headers["Content-Disposition"].endswith(f'.{ending}"')
    again = owner.character(campaign, documents.parse(file.content).data)
    assert owner.document(again) == owner.document(id)
