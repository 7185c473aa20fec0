"""What the server hands out as a file, it takes in again."""

import pytest

from resleeve.formats import documents
from tests.server.running import ok


@pytest.mark.parametrize(("count", "ending"), [(1, "yaml"), (50, "json")])
def test_homebrew_too_large_for_yaml_comes_as_json(table, count, ending):
    implants = [{"name": f"Spring {number}", "rules": "x" * 45_000} for number in range(count)]
    ok(table.gm.api("POST", f"/campaigns/{table.id}/homebrew", {"implants": implants}))
    file = table.gm.get(f"/campaigns/{table.id}/catalogue/homebrew/export?format=yaml")
    assert file.headers["Content-Disposition"].endswith(f'.{ending}"')
    assert len(documents.parse(file.content).data["implants"]) == count
