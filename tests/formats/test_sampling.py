import pytest

from resleeve.core.errors import InputError
from resleeve.formats.characters import blanks_as_defaults, from_document
from resleeve.rules.games import build_character

MORPHS = [{"name": f"Morph {n}", "traits": [{"name": "Scar"}] * 25} for n in range(400)]
KESTREL = {"ruleset": "eclipse", "name": "Kestrel", "sleeved": "morph-399", "morphs": MORPHS}


def test_what_only_the_cut_makes_wrong_is_no_error():
    morphs = [{**morph, "dr": None if index < 3 else 0} for index, morph in enumerate(MORPHS)]
    assert from_document({**KESTREL, "morphs": morphs}).sleeved == "morph-399"


def test_a_fault_beyond_the_sample_is_still_found():
    morphs = [*MORPHS, {"name": "Last", "st": "strong"}]
    with pytest.raises(InputError, match=r"^morphs\[400\].st: must be a whole number"):
        from_document({**KESTREL, "morphs": morphs})


@pytest.mark.parametrize(
    ("implants", "told"),
    [
        ([{"name": "Eye", "epochs": ["soon"] * 50_000}], r"implants\[0\].epochs\[0\]: must be one of"),
        ([{"name": "Eye", **{f"k{n}": 1 for n in range(200)}}] * 400, r"implants\[0\].k0: “k0” is not known"),
    ],
)
def test_data_that_is_wrong_throughout_is_never_checked_whole(implants, told):
    seen = []

    def build(data):
        seen.append(len(repr(data)))
        return build_character(data)

    data = {"ruleset": "phasesix", "name": "Ada", "implants": implants}
    with pytest.raises(InputError, match=told):
        blanks_as_defaults(build, data)
    assert max(seen) < len(repr(data)) / 10
