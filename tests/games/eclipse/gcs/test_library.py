import json

import pytest

from resleeve.core.errors import InputError
from resleeve.formats.catalogue import Catalogue
from resleeve.games.eclipse.gcs.library import read_library
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.games import sheet
from resleeve.rules.gurps.rows import active, walk
from tests.games.eclipse.gcs import made_up


def read(path):
    return read_library(path.read_bytes(), path.name)[0]


@pytest.fixture(scope="module")
def templates(library):
    return {path: read(path) for path in library.rglob("*.gct")}


def test_every_template_becomes_a_morph_or_an_ego_package(templates):
    kinds = {"Cybershells": "synthmorph", "Bioshells": "pod"}
    assert len(templates) == 87
    for path, catalogue in templates.items():
        assert Catalogue.from_data(catalogue.to_data()) == catalogue
        if path.parent.name == "Infomorphs":
            assert catalogue.counts() == {"ego_packages": 1}
            continue
        (morph,) = catalogue.morphs
        assert morph.kind == kinds.get(path.parent.name, "biomorph"), path
        figures = sheet(EclipseCharacter(name="Ego", morphs=[morph])).figures()["attributes"]
        assert [figures[key] for key in ("st", "dx", "ht")] == [morph.st, morph.dx, morph.ht], path
        if morph.kind == "synthmorph":
            assert figures["fp"] is None and any("Unhealing" in one.name for one in active(morph.traits)), (
                path
            )


def test_figures_and_prices_of_some_templates(templates):
    by_file = {path.stem: next(iter(catalogue))[1] for path, catalogue in templates.items()}
    found = {name: by_file[name] for name in ("Cyberdoll", "Felicia", "Gillmorph Bioshell", "MacLarren")}
    assert [(one.st, one.dx, one.ht, one.price) for one in found.values()] == [
        (12, 10, 12, 145_000),
        (9, 13, 11, 220_000),
        (40, 11, 13, 1_785_000),
        (9, 12, 11, None),
    ]
    assert by_file["LAI"].iq == -1
    assert {"Digital Mind", "Doesn't Sleep"} <= {one.name for one in walk(by_file["LAI"].traits)}


def test_the_basic_sets_lists(library):
    folder = library / "Basic Set"
    skills = {one.title: one for one in read(folder / "Basic Set Skills.skl").skills}
    assert [skills[name].attribute for name in ("Acting", "Sex Appeal", "Stealth")] == ["cha", "cha", "dx"]
    assert "Fearlessness" in {one.name for one in read(folder / "Basic Set Traits.adq").traits}
    assert all(one.equipped for one in read(folder / "Basic Set Equipment.eqp").equipment)
    assert all(one.enabled for one in read(folder / "Basic Set Limitation Modifiers.adm").trait_modifiers)


def test_a_profession_is_an_ego_package_with_its_picks_open_and_its_body_reported():
    picks = {
        "name": "Pick one",
        "template_picker": {"type": "count"},
        "children": [made_up.trait("Luck", 15, "Mental")],
    }
    data = {
        "version": 5,
        "traits": [made_up.trait("Fit", 5, "Physical"), picks],
        "skills": made_up.sheet()["skills"],
    }
    catalogue, notes = read_library(json.dumps(data).encode(), "Scout.gct")
    (scout,) = catalogue.ego_packages
    assert (scout.name, len(scout.skills), [one.name for one in active(scout.traits)]) == (
        "Scout",
        4,
        ["Pick one"],
    )
    assert "Left out: Fit." in str(notes[-1])


def test_what_has_no_place_in_a_catalogue_is_reported(library):
    path = library / "Settings" / "Attributes" / "Stress and Derangement.attr"
    catalogue, (note,) = read_library(path.read_bytes(), path.name)
    assert len(catalogue) == 0 and "Stress, Derangement" in str(note)


def test_an_error_names_the_file_and_the_line():
    with pytest.raises(InputError, match=r"mine\.skl, line 2, rows\[0\]\.points"):
        read_library(b'{"version": 5, "rows": [\n{"name": "A", "points": "lots"}]}', "mine.skl")
