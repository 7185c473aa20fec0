"""A difference leads from one document to the other, and changes neither."""

from copy import deepcopy

import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.formats.differences import difference, patched

DOCUMENTS = st.recursive(
    st.sampled_from([None, 2, 3, "a"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["a", "", "0", "-", "a/b", "~1"]), inner),
)


@given(DOCUMENTS, DOCUMENTS)
def test_a_difference_is_a_json_patch_to_the_target(one, other):
    source, target = {"data": one}, {"data": other}
    kept, patch = deepcopy(source), difference(source, target)
    assert patched(source, patch) == target == jsonpatch.apply_patch(source, patch)
    assert source == kept


def test_what_is_equal_is_left_out_and_shared():
    rows = [{"name": str(number)} for number in range(100)]
    patch = difference({"rows": rows}, {"rows": [*rows[1:-1], {"name": "last"}]})
    assert patch == [
        {"op": "remove", "path": "/rows/0"},
        {"op": "replace", "path": "/rows/98/name", "value": "last"},
    ]
    assert patched({"rows": rows}, patch)["rows"][0] is rows[1]


@pytest.mark.parametrize(
    "patch",
    [
        7,
        ["add"],
        [{"op": "copy", "from": "", "path": "/b"}],
        [{"op": "remove", "path": "/b/c"}],
        [{"op": "add", "path": "/a/x/y", "value": 1}],
        [{"op": "add", "path": "/a/0/y", "value": 1}],
        [{"op": "add", "path": 3, "value": 1}],
        [{"op": "replace", "path": "/a"}],
    ],
)
def test_a_patch_that_does_not_fit_is_refused(patch):
    with pytest.raises(ValueError):
        patched({"a": [1]}, patch)
