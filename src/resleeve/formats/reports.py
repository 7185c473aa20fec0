"""The reports on a sheet and on a step. `resleeve.text.plain` makes JSON data of either."""

from typing import TYPE_CHECKING, Any

from resleeve.rules.common.character import Character
from resleeve.rules.games import sheet

if TYPE_CHECKING:
    from resleeve.rules.table import Changes


def sheet_report(character: Character) -> dict[str, Any]:
    return {"ruleset": character.ruleset, "name": character.name, **sheet(character).report()}


def step_report(changes: "Changes") -> dict[str, Any]:
    events = [event.report() for event in changes.events]
    return {
        "result": changes.result,
        "sheet": sheet_report(changes.character),
        "events": events,
        "warnings": changes.warnings,
    }
