"""Backups too large to write out whole are kept in a file as differences."""

import pytest

from resleeve.core.errors import InputError
from resleeve.formats.character_files import load_character, save_character
from resleeve.formats.characters import from_document, to_document
from resleeve.rules.play import build_action, run_action
from tests.formats.egos import described_ego


def test_few_backups_are_written_whole_in_version_1():
    document = to_document(from_document(described_ego(backups=3)))
    assert (document["version"], len(document["backups"])) == (1, 3)


def test_differences_read_as_the_same_character_and_share_what_is_equal():
    character = from_document(described_ego(backups=5))
    document = to_document(character, room=1000)
    read = from_document(document)
    assert (document["version"], "backups" in document, read) == (2, False, character)
    assert read.backups[0].ego.skills[-1] is read.backups[-1].ego.skills[-1]


def test_a_yaml_file_holds_150_backups_and_keeps_its_comments(tmp_path):
    many, path = from_document(described_ego(backups=150)), tmp_path / "ego.yaml"
    save_character(many.replace(backups=many.backups[:2]), path)
    path.write_text("# mine\n" + path.read_text())
    for backups in (many.backups, many.backups[1:], many.backups[:1], ()):
        save_character(character := many.replace(backups=backups), path)
        assert load_character(path) == character
        assert path.read_text().startswith("# mine\n") and path.stat().st_size < 250_000


def test_setting_a_value_keeps_the_backups_unless_it_is_in_one():
    me = from_document(described_ego(backups=2, skills=2))
    outside, inside = (
        run_action(me, build_action("eclipse", {"do": "set", "path": path, "value": 14})).character
        for path in ("ego.iq", "backups.1.ego.iq")
    )
    assert outside.ego.iq == 14 and outside.backups[1] is me.backups[1]
    assert [backup.ego.iq for backup in inside.backups] == [12, 14]


FIRST = [{"op": "add", "path": "", "value": {"label": "one", "ego": {}}}]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("many", "backup_changes: is damaged"),
        ([FIRST, [{"op": "remove", "path": "/nothing"}]], r"backup_changes.*is damaged"),
        ([FIRST, [{"op": "add", "path": "/ego/iq", "value": "high"}]], r"backups.*ego\.iq"),
        ([FIRST, []], "label"),
        ([FIRST, [{"op": "add", "path": "/date", "value": "x" * 50_000}], *[[]] * 700], "larger than 32 MB"),
    ],
)
def test_bad_differences_are_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        from_document({"ruleset": "eclipse", "name": "Kit", "backup_changes": changes})


def test_a_game_without_backups_does_not_know_the_key():
    with pytest.raises(InputError, match="backup_changes"):
        from_document({"ruleset": "phasesix", "name": "Ada", "backup_changes": []})
