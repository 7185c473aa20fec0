import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from resleeve.formats.yaml.editing import edit
from resleeve.formats.yaml.reading import read_tree
from resleeve.formats.yaml.writing import write

LIST = """\
# Ada
implants:   # all of them
    # bought in Prague
    - {id: cell,  strain: 3}    # heavy
    # a gift
    - id: eye      # blue
      strain: 1

    - {id: pump}   # leaks
wounds: 0   # so far
"""
CELL, EYE, PUMP = {"id": "cell", "strain": 3}, {"id": "eye", "strain": 1}, {"id": "pump"}


def test_a_changed_value_is_all_that_changes():
    data = {"implants": [{**CELL, "strain": 4}, EYE, PUMP], "wounds": 2}
    assert edit(LIST, data) == LIST.replace("strain: 3", "strain: 4").replace("wounds: 0", "wounds: 2")


def test_comments_move_with_their_entries():
    assert edit(LIST, {"implants": [EYE, CELL, PUMP], "wounds": 0}).splitlines()[2:7] == [
        "    # a gift",
        "    - id: eye      # blue",
        "      strain: 1",
        "    # bought in Prague",
        "    - {id: cell,  strain: 3}    # heavy",
    ]


def test_the_comments_of_an_entry_that_goes_are_kept_at_the_end():
    lines = edit(LIST, {"implants": [EYE, PUMP], "wounds": 0}).splitlines()
    assert lines[:-2] == LIST.splitlines()[:2] + LIST.splitlines()[4:]
    assert lines[-2:] == ["# implants.cell: # bought in Prague", "# implants.cell: # heavy"]


@pytest.mark.parametrize(
    ("text", "data", "expected"),
    [
        ("a: 1 # c", {"a": 1, "b": 2}, "a: 1 # c\nb: 2\n"),
        ("a:\nb: 1\n", {"a": 5, "b": 1}, "a: 5\nb: 1\n"),
        ("a: 'x' # c\n", {"a": "y"}, "a: 'y' # c\n"),
        ("a: x # c\n", {"a": "one\ntwo"}, "a: |- # c\n  one\n  two\n"),
        ("a: |\n  x\n\nb: 1\n", {"a": "y\n", "b": 1}, "a: |\n  y\n\nb: 1\n"),
        ("a: [] # c\nb: 1\n", {"a": [{"id": "x"}], "b": 1}, "a: # c\n  - {id: x}\nb: 1\n"),
        ("a: # c\n- 1\nb: 1\n", {"a": [], "b": 1}, "a: [] # c\nb: 1\n"),
        ("a:\n- -1 # c\n- 2\n", {"a": [2, -1, 3]}, "a:\n- 2\n- -1 # c\n- 3\n"),
        ("a:\n- id: x\n  n: 1\n", {"a": [{"id": "y"}]}, "a:\n- id: y\n"),
        ("a:\n- n: 1\n  id: x\n", {"a": [{"id": "x"}]}, "a:\n- id: x\n"),
        (
            "a: { x: 1,\n     y: 2 } # c\n",
            {"a": {"x": 1, "y": 3, "z": 4}},
            "a: { x: 1,\n     y: 3, z: 4 } # c\n",
        ),
        ("a: [\n  1, # one\n  2  # two\n]\n", {"a": [2, 1]}, "a: [\n  2,  # two\n  1, # one\n]\n"),
        ("a: &s {x: 1}\nb: *s\n", {"a": {"x": 1}, "b": {"x": 1}, "c": 1}, "a: &s {x: 1}\nb: *s\nc: 1\n"),
        ("a: &s {x: 1}\nb: *s # c\n", {"a": {"x": 2}, "b": {"x": 1}}, "a: &s {x: 2}\nb: {x: 1} # c\n"),
        (
            "a: &s {x: 1}\nb:\n  <<: *s\n  y: 1\n",
            {"a": {"x": 1}, "b": {"x": 2, "y": 1}},
            "a: &s {x: 1}\nb:\n  <<: *s\n  y: 1\n  x: 2\n",
        ),
        ("---\nö😀: 1\nb: 1\n...\n", {"ö😀": 1, "b": 2, "c": 3}, "---\nö😀: 1\nb: 2\nc: 3\n...\n"),
    ],
)
def test_edits(text, data, expected):
    assert edit(text, data) == expected


def data_of(texts):
    keys = st.sampled_from(["id", "a", "b", "c"])
    leaves = st.none() | st.booleans() | st.integers(-3, 3) | st.floats(-1e30, 1e30) | texts
    tree = st.recursive(leaves, lambda s: st.lists(s, max_size=3) | st.dictionaries(keys, s), max_leaves=12)
    return st.dictionaries(keys, tree, min_size=1)


ANY = data_of(st.text() | st.text(" \n\t#-:'\"a1.\xa0") | st.sampled_from(["True", "nuLL", "1_000", "1e+5"]))


@given(ANY)
def test_what_is_written_reads_back(data):
    assert read_tree(write(data)).value == data


@settings(max_examples=200)
@given(data_of(st.sampled_from(["x", "-y", "two words"])), ANY, st.sampled_from([None, True, False]))
def test_any_edit_gives_the_data_and_loses_no_comment(old, new, flow):
    lines = yaml.safe_dump(old, default_flow_style=flow, width=1000).splitlines()
    text = "".join(f"{line}  # remark {number}.\n" for number, line in enumerate(lines))
    changed = edit(text, new)
    assert read_tree(changed).value == new
    assert all(changed.count(f"# remark {number}.") == 1 for number in range(len(lines)))
