import json
from collections import Counter

from tests.formats.gcs.comparing import compared

SCRIPTED = "its price or weight is a script, which is never run, or it holds such an item"
KNOWN = {
    ("Rudolf Vautour", "Heavy Warhorse"): SCRIPTED,
    ("Rudolf Vautour", "Carried Weight"): SCRIPTED,
    ("Rudolf Vautour", "Rider & Rider's Gear"): SCRIPTED,
}


def test_every_figure_of_every_sample_sheet_equals_gcs_or_has_a_known_cause(library):
    counts, different = Counter(), {}
    paths = list(library.rglob("*.gcs"))
    for path in paths:
        for group, what, theirs, ours in compared(json.loads(path.read_bytes())):
            counts[group] += 1
            if theirs != ours:
                different[path.stem, what] = (theirs, ours)
    assert different.keys() == KNOWN.keys(), different
    assert len(paths) == 220
    assert len(counts) == 8 and min(counts.values()) > 1000
