import pytest

from resleeve.core.errors import InputError
from resleeve.formats.catalogue import KINDS, VERSION, Catalogue
from resleeve.library.starter import starter_catalogue


@pytest.mark.parametrize("ruleset", ["phasesix", "eclipse"])
@pytest.mark.parametrize("full", [False, True])
def test_a_document_reads_back(ruleset, full):
    catalogue = starter_catalogue(ruleset)
    assert Catalogue.from_data(catalogue.to_data(full=full)) == catalogue


def test_the_full_document_spells_out_every_kind_and_default():
    morphs = [{"name": "Plain", "price": None}, {"name": "Cloud", "kind": "infomorph"}]
    data = Catalogue.from_data({"morphs": morphs, "skills": [{"name": "Guns"}]}).to_data(full=True)
    assert data.keys() == {"version", *KINDS}
    assert [(m["st"], m["dx"], m["ht"], m["price"]) for m in data["morphs"]] == [
        (10, 10, 10, None),
        (None, None, None, 0),
    ]
    assert data["skills"][0]["id"] == "guns"


def test_entries_may_share_a_name():
    catalogue = Catalogue.from_data({"items": [{"name": "Rope"}] * 3, "report": ["ignored"], "morphs": None})
    assert [item.id for item in catalogue.items] == ["rope", "rope-2", "rope-3"]


def test_updating_replaces_by_id_in_place():
    old = Catalogue.from_data({"items": [{"name": "Rope"}, {"name": "Lamp"}]})
    new = old.updated(Catalogue.from_data({"items": [{"name": "Tent"}, {"name": "Rope", "price": 3}]}))
    assert [(item.id, item.price) for item in new.items] == [("rope", 3), ("lamp", 0), ("tent", 0)]
    assert [item.id for item in new.without("items", "lamp").items] == ["rope", "tent"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ([], "not a catalogue"),
        ({"implant": []}, "did you mean “implants”"),
        ({"implants": {}}, "implants: must be a list"),
        ({"implants": [{"name": "A"}, {"name": "B", "strain": "x"}]}, r"implants\[1\].strain"),
        ({"implants": [{"id": "a"}, {"id": "a"}]}, r"implants\[1\].id: “a” is used twice"),
        ({"templates": [{"name": "A", "effects": {"shoting": 1}}]}, "did you mean “shooting”"),
        ({"version": VERSION + 1}, "newer Resleeve"),
    ],
)
def test_a_wrong_document(data, said):
    with pytest.raises(InputError, match=said):
        Catalogue.from_data(data)


def test_each_game_s_foes_keep_their_own_model_and_only_the_new_ones_need_version_2():
    both = Catalogue.from_data({"foes": [{"name": "Wolf", "health": 4}, {"name": "Drone", "dr": 4}]})
    assert Catalogue.from_data(both.to_data()) == both
    found = [both.for_game(ruleset) for ruleset in ("phasesix", "eclipse")]
    assert [([foe.name for foe in one.foes], one.to_data()["version"]) for one in found] == [
        (["Wolf"], 1),
        (["Drone"], 2),
    ]
