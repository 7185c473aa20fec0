import copy
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resleeve.core.errors import InputError, Refused
from resleeve.formats import characters
from resleeve.formats.character_files import load_character, save_character
from resleeve.formats.characters import from_document, to_document
from resleeve.formats.documents import dump
from resleeve.formats.reports import sheet_report
from resleeve.rules.play import build_action, run_action

CASES = [
    case
    for path in sorted(Path(__file__).parents[1].glob("cases/*.json"))
    for case in json.loads(path.read_bytes())
]
ADA = {"ruleset": "phasesix", "name": "Ada"}


def test_the_version_defaults_to_1_and_a_newer_one_is_refused():
    assert to_document(from_document(ADA)) == {"version": 1, **ADA}
    with pytest.raises(InputError, match="written by a newer Resleeve"):
        from_document({**ADA, "version": 3, "wings": 2})


def test_migrations_run_from_the_documents_version(monkeypatch):
    steps = tuple(lambda data, mark=mark: {**data, "name": data["name"] + mark} for mark in "23")
    monkeypatch.setattr(characters, "MIGRATIONS", steps)
    monkeypatch.setattr(characters, "VERSION", 3)
    assert [from_document({**ADA, "version": n}).name for n in (1, 2, 3)] == ["Ada23", "Ada3", "Ada"]


def test_a_blank_key_means_the_default_unless_it_is_unknown_or_needed():
    assert from_document({**ADA, "implants": None, "attributes": {"endurance": None}}) == from_document(ADA)
    with pytest.raises(InputError, match="did you mean “implants”"):
        from_document({**ADA, "implnts": None})
    with pytest.raises(InputError, match="name: is missing"):
        from_document({**ADA, "name": None})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_saving_after_each_step_keeps_the_character_and_every_comment_in_place(case, tmp_path):
    file = tmp_path / "character.yaml"
    lines = dump(case["character"]).splitlines()
    file.write_text("".join(f"{line}  # remark {number}.\n" for number, line in enumerate(lines)))
    character = load_character(file)
    for step in case["steps"]:
        with suppress(Refused):
            character = run_action(character, build_action(character.ruleset, step["action"])).character
        save_character(character, file)
        assert load_character(file) == character
    saved = file.read_text().splitlines()
    assert all(sum(f"# remark {number}." in line for line in saved) == 1 for number in range(len(lines)))
    assert saved[:2] == [f"{line}  # remark {number}." for number, line in enumerate(lines[:2])]


@pytest.mark.parametrize(
    "text",
    [
        '{\n\t"name": "Ada",\n\t"wounds": 1,\n\t"shocked": 0,\n\t"ruleset": "phasesix"\n}\n',
        '{"name": "Ada", "wounds": 1, "ruleset": "phasesix"}\n',
        "name: 'Ada'\r\nwounds:   1 # ouch\r\nimplants:\r\nruleset: phasesix\r\n",
    ],
)
def test_syntax_order_defaults_and_line_ends_stay(text, tmp_path):
    file = tmp_path / "ada.txt"
    file.write_bytes(text.encode())
    save_character(load_character(file).replace(wounds=0), file)
    assert file.read_bytes().decode() == text.replace("1", "0")


def holders(data):
    if isinstance(data, dict | list) and data:
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from holders(item)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "name"]), inner),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.sampled_from(CASES), st.data())
def test_a_damaged_document_gives_a_sheet_or_an_input_error(case, draws):
    document = {"version": 1, **copy.deepcopy(case["character"])}
    holder = draws.draw(st.sampled_from(list(holders(document))))
    key = draws.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = draws.draw(JUNK)
    try:
        character = from_document(document)
    except InputError as error:
        assert str(error)
    else:
        assert sheet_report(character) == sheet_report(from_document(to_document(character)))
