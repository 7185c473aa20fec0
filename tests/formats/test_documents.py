import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.core.messages import msg
from resleeve.formats.documents import dump, parse, read

CLEAN = "name: Jörg\nimplants:\n  - id: eye\n    slots: {head: 1}\n"
DATA = {"name": "Jörg", "implants": [{"id": "eye", "slots": {"head": 1}}]}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [CLEAN, dump(DATA, "json")], ids=["yaml", "json"])
def test_encodings_and_line_ends(text, line_end, encoding):
    assert parse(text.replace("\n", line_end).encode(encoding)).data == DATA


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("  ", "\t"),
        CLEAN.replace("    ", "\t"),
        CLEAN.replace("  ", "\xa0\xa0"),
        CLEAN.replace(": ", ":\t").replace("- ", "-\t").replace("    slots", "\tslots"),
        f"\n\n---\n{CLEAN}...\n",
        f"{CLEAN}---\n",
        f"```yaml\n{CLEAN}```\n",
        CLEAN.replace("name: ", "name:\xa0").replace("- ", "-\xa0"),
        json.dumps(DATA, indent="\t"),
        json.dumps(DATA, ensure_ascii=False)[:-1] + ",}",
    ],
)
def test_as_people_type_it(text):
    assert parse(text).data == DATA


def test_only_what_json_knows_is_not_text():
    data = parse("[2031-05-01, no, 007, 1:30, 0x1F, .inf, 12, -2.5, 20_000, TRUE, ~, '3', {1: a}]").data
    texts = ["2031-05-01", "no", "007", "1:30", "0x1F", ".inf"]
    assert data == [*texts, 12, -2.5, 20000, True, None, "3", {"1": "a"}]


def test_aliases_and_merges_with_own_keys_winning():
    data = parse("a: &a {x: 1, y: 1}\nb: {y: 2, <<: *a}\nc: {<<: *a, y: 3}").data
    assert (data["b"], data["c"]) == ({"x": 1, "y": 2}, {"x": 1, "y": 3})


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
FAULTS = {
    "duplicate": ("a: 1\nb: 2\na: 3\n", "line 3: “a” is used twice"),
    "duplicate in JSON": ('{"a": 1,\n "a": 2}', "line 2: “a” is used twice"),
    "indent": ("a:\n  b: 1\n c: 2\n", "line 3: is not valid YAML"),
    "open quote": ("a: 1\nb: 'x\nc: 2\n", "line 2: is not valid YAML"),
    "cut JSON": ('{"a": 1,\n "b": [1', "line 2: is not valid JSON"),
    "unclear tabs": ("a:\n    b:\n\tc: 1\n", "mixes tabs and spaces"),
    "thousands": ("a: 1.125\nb: 12.000\n", "line 2: “12.000” is ambiguous; write 12000 or 12"),
    "comment in JSON": ('{\n // mine\n "a": 1}', "line 2: is not valid JSON"),
    "two documents": ("a: 1\n---\nb: 2\n", "second document"),
    "tag": ("a: !!python/object:os.getcwd []", "line 1: the YAML tag"),
    "loop": ("a: &a [*a]", "refers to no finished &a"),
    "control character": ("a: 1\nb: \x07", "line 2: holds a character"),
    "half a character": ('{"a": "\\ud800"}', "holds a character"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not a text file"),
    "endless": ('{"a": 1e999}', "endless"),
    "not a number": ('{"a": NaN}', "endless"),
    "long number": ('{"a": ' + "9" * 5000 + "}", "far too large"),
    "aliases": (BOMB, "aliases expand past the limit"),
    "aliased text": (f"a: &a {'x' * 10**6}\nb: [{'*a, ' * 50}]", "aliases expand past the limit"),
    "deep YAML": ("a: " + "[" * 100_000, "nested more than 64"),
    "deep JSON": ("[" * 100_000, "nested more than 64"),
    "just too deep": ("[" * 65 + "]" * 65, "nested more than 64"),
    "deep by aliases": (f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}", "nested more than 64"),
    "long list": ("a: [" + "1," * 500_000 + "]", "more than 10,000 entries"),
    "many keys": (json.dumps(dict.fromkeys(range(10_001))), "more than 10,000 entries"),
    "many values": ("[" + "[]," * 10**6 + "1]", "more than 500,000 values"),
    "many YAML values": (f"- [{'1,' * 9_000}]\n" * 23, "more than 200,000 values"),
    "slip after many values": (f"- [{'1,' * 9_000}]\n" * 3 + "- a: b: c", "line 4: is not valid YAML"),
    "deep after many values": (f"- [{'1,' * 9_000}]\n" * 2 + "- " + "[" * 100_000, "nested more than 64"),
    "large YAML": ("a: " + "x" * limits.YAML_BYTES, "larger than 2 MB"),
    "large JSON": ("[" + " " * limits.FILE_BYTES + "]", "larger than 16 MB"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_faults_are_named(fault):
    content, told = FAULTS[fault]
    with pytest.raises(InputError, match=f"^ada.yaml.*{re.escape(told)}"):
        parse(content, "ada.yaml")


@pytest.mark.parametrize("start", ["", "--- "])
def test_nesting_up_to_the_limit_is_read(start):
    assert str(parse(start + "[" * limits.NESTING + "]" * limits.NESTING).data).count("[") == limits.NESTING


@pytest.mark.parametrize(("text", "line"), [(CLEAN, 4), (dump(DATA, "json"), 7)], ids=["yaml", "json"])
def test_a_problem_gets_its_line(text, line):
    with pytest.raises(InputError) as raised, parse(text, "ada").placing():
        raise InputError(msg("input.empty")).inside("implants", 0, "slots", "head")
    assert str(raised.value) == f"ada, line {line}, implants[0].slots.head: must not be empty"


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "nobody.yaml")
    with pytest.raises(InputError, match=r"is a folder|denied"):
        read(tmp_path)


PIECES = [
    *"[]{}:,-?|>'\"#\t\n ",
    "&a ",
    "*a",
    "<<: ",
    "a",
    "1",
    "!!str ",
    "---\n",
    "%",
    "\\ud800",
    ": ",
    "\x85",
]


@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_anything_gives_json_data_or_an_input_error(content):
    try:
        data = parse(content).data
    except InputError as error:
        assert str(error)
    else:
        assert json.loads(json.dumps(data, ensure_ascii=False, allow_nan=False).encode()) == data


def test_yaml_is_read_up_to_the_limit_on_values(monkeypatch):
    text = f"- [{'1,' * 6_998}]\n" * 2
    monkeypatch.setattr(limits, "YAML_VALUES", 14_002)
    assert parse(text).data == [[1] * 6_998] * 2
    with pytest.raises(InputError, match="more than 14,002 values"):
        parse(text + "- 1")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a:\n\t-\tb: 1\n\t\tc: [2]\n", [{"b": 1, "c": [2]}]),
        ("a:\n\t- b: 1\n\t  c:\n\t\t- 2\n", [{"b": 1, "c": [2]}]),
        ("a:\n\tb: |\n\t\tone\n\t\ttwo\n", {"b": "one\ntwo\n"}),
    ],
)
def test_tabs_are_read_where_their_width_cannot_matter(text, value):
    assert parse(text).data == {"a": value}
    with pytest.raises(InputError, match="used twice"):
        parse(text + "a: 1\n")


@pytest.mark.parametrize("text", ["a: |\n\tone\n\t\ttwo\n", "a: |\n\t-\tone\n"])
def test_tabs_within_a_text_have_no_clear_width(text):
    with pytest.raises(InputError, match="mixes tabs and spaces"):
        parse(text)


def test_a_fault_below_wide_tabs_is_named_and_not_the_tabs():
    with pytest.raises(InputError, match=r"^line 4: “a” is used twice"):
        parse("a:\n    b: 1\n\tc: 2\na: 3\n")
