import pytest

from resleeve.rules.games import game


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("file", ["ada.yaml", "kestrel.yaml"])
def test_every_action_is_listed_and_explained(typed, file, language):
    [(ruleset, actions)] = typed(f"actions {file} --json --language {language}").json.items()
    assert {action["do"] for action in actions} == set(game(ruleset).actions)
    listed = typed(f"actions {ruleset} --language {language}").out
    assert all(action["title"] in listed for action in actions)


def test_an_action_offers_what_the_character_has(typed):
    told = typed("actions ada.yaml remove").out
    assert "Choices: cell, pump" in told
    assert "number, another character's file; required" in told
