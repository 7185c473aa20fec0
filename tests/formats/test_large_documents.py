import pytest

from resleeve.core.errors import InputError
from resleeve.formats import catalogue
from resleeve.formats.characters import from_document
from resleeve.games.eclipse.gcs.sheets import read_sheet

MORPHS = [{"name": f"Morph {n}", "traits": [{"name": "Scar"}] * 25} for n in range(400)]
KESTREL = {"ruleset": "eclipse", "name": "Kestrel", "sleeved": "morph-399", "morphs": MORPHS}


def test_blank_keys_in_a_large_character_mean_the_default():
    morphs = [{**morph, "dr": None if index < 3 else 0} for index, morph in enumerate(MORPHS)]
    assert from_document({**KESTREL, "morphs": morphs}).sleeved == "morph-399"


def test_a_fault_in_the_last_entry_is_found():
    morphs = [*MORPHS, {"name": "Last", "st": "strong"}]
    with pytest.raises(InputError, match=r"^morphs\[400\].st: must be a whole number"):
        from_document({**KESTREL, "morphs": morphs})


@pytest.mark.parametrize(
    ("implants", "told"),
    [
        ([{"name": "Eye", "epochs": ["soon"] * 50_000}], r"implants\[0\].epochs\[0\]: must be one of"),
        ([{"name": "Eye", **{f"k{n}": 1 for n in range(200)}}] * 400, r"implants\[0\].k0: “k0” is not known"),
        ([{"name": "Eye", **{f"k{n}": 1 for n in range(99)}}] * 3_000, "implants: has more than 500|k0"),
    ],
)
def test_data_that_is_wrong_throughout_gets_a_short_error(implants, told):
    with pytest.raises(InputError, match=told) as raised:
        from_document({"ruleset": "phasesix", "name": "Ada", "implants": implants})
    assert len(raised.value.problems) <= 20


def scarred(**changes):
    morphs = [{"name": f"M{n}", "traits": [{"name": f"Scar {k}"} for k in range(60)]} for n in range(300)]
    morphs[170]["traits"][41] |= changes
    return {"ruleset": "eclipse", "name": "Kestrel", "morphs": morphs}


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (scarred(name="x" * 201), r"morphs\[170\].traits\[41\].name: is longer than 200"),
        (scarred(points="many"), r"morphs\[170\].traits\[41\].points: must be a number"),
        (scarred(pionts=1), r"morphs\[170\].traits\[41\].pionts: “pionts” is not known"),
        (scarred() | {"notes": "x" * 50_001}, "notes: is longer than 50,000"),
        (scarred() | {"morphs": scarred()["morphs"] * 2}, "morphs: has more than 500"),
    ],
    ids=["name", "type", "key", "notes", "list"],
)
def test_a_value_that_stands_out_is_refused_at_its_place(data, told):
    with pytest.raises(InputError, match=f"^{told}"):
        from_document(data)


def test_failures_that_wait_for_implants_in_many_morphs_are_no_error():
    implants = [{"name": f"Chip {n}"} for n in range(25)]
    morphs = [{"name": f"M{n}", "implants": implants, "pending_failures": 25} for n in range(500)]
    character = from_document({"ruleset": "eclipse", "name": "Kestrel", "morphs": morphs})
    assert character.morphs[-1].pending_failures == 25


def test_a_fault_late_in_a_long_catalogue_keeps_its_place():
    implants = [{"name": f"Chip {n}", "rarity": "rare"} for n in range(3_000)]
    implants[2_500]["rarity"] = "odd"
    with pytest.raises(InputError, match=r"^implants\[2500\].rarity: must be one of"):
        catalogue.Catalogue.from_data({"implants": implants})


def test_a_fault_late_in_a_long_gcs_list_keeps_its_place():
    traits = [{"name": "Scar", "base_points": 1}] * 2_500 + [{"name": "Scar", "base_points": "many"}]
    with pytest.raises(InputError, match=r"^traits\[2500\].base_points: must be a number"):
        read_sheet({"version": 5, "traits": traits})
