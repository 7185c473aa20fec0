import json
import uuid
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from resleeve.core.errors import InputError
from resleeve.games.eclipse.gcs.convert import convert, import_character
from resleeve.games.eclipse.gcs.export import export_character
from resleeve.games.eclipse.gcs.library import read_library
from resleeve.games.eclipse.gcs.outline import outline
from resleeve.games.eclipse.gcs.reimport import update
from resleeve.games.eclipse.gcs.sheets import read_sheet
from resleeve.text import plain
from tests.games.eclipse.gcs import made_up
from tests.games.eclipse.gcs.comparing import without_calc

OLD_TYPES = {"t": "advantage", "m": "modifier", "s": "skill", "q": "technique", "p": "spell", "n": "note"}
OLD_TYPES |= {"r": "ritual_magic_spell", "e": "equipment", "f": "eqp_modifier"}
OLD_KEYS = {"traits": "advantages", "local_notes": "notes", "base_value": "value", "base_weight": "weight"}


def aged(data):
    """The same sheet as an old GCS would have saved it."""
    if isinstance(data, list):
        return [aged(item) for item in data]
    if not isinstance(data, dict):
        return data
    old = {OLD_KEYS.get(key, key): aged(value) for key, value in data.items() if key != "sv"}
    id = str(old.get("id"))
    if len(id) == 17 and id[0].lower() in (*OLD_TYPES, "w"):
        weapon = {"w": "melee_weapon", "W": "ranged_weapon"}.get(id[0])
        old["type"] = weapon or OLD_TYPES[id[0].lower()] + "_container" * id[0].isupper()
        old["id"] = str(uuid.uuid5(uuid.NAMESPACE_OID, id))
        old["categories"] = old.pop("tags", [])
    if (cost := old.get("cost_adj")) and "/" not in cost:
        kind = "multiplier" if "x" in cost else "percentage" if "%" in cost else "points"
        old |= {"cost": float(old.pop("cost_adj").strip("x%")), "cost_type": kind}
    if "base" in old and "id" in old:
        old["attribute_base"] = old.pop("base").replace("Math.", "")
    return old


def bare(data):
    figures = plain(read_sheet(data).figures())
    return figures | {key: list(figures[key].values()) for key in ("trait_points", "skill_levels")}


def notes(data):
    return [str(warning) for warning in read_sheet(data).warnings]


def test_a_sheet_gives_the_promised_figures():
    figures = plain(read_sheet(made_up.sheet()).figures())
    assert [figures["attributes"][key] for key in ("st", "will", "basic_speed")] == [12, 12, 5.75]
    assert list(figures["trait_points"].values()) == [20, 10, -5, 15, 5, -15]
    assert list(figures["skill_levels"].values()) == [14, 11, 14, 11]
    assert (figures["thrust"], figures["swing"]) == ("1d-1", "1d+2")
    assert (figures["move"], figures["dodge"]) == ([5, 4, 3, 2, 1], [9, 8, 7, 6, 5])


def test_calc_blocks_are_never_read():
    data = made_up.sheet()
    data["traits"][1]["calc"] = {"points": 999}
    data["skills"][0] |= {
        "calc": {"level": 99},
        "defaulted_from": {"type": "iq", "modifier": -5, "points": 40},
    }
    assert bare(data) == bare(made_up.sheet())


@pytest.mark.parametrize("version", [2, 3, 4])
def test_an_old_file_gives_the_same_figures(real_sheets, version):
    for data in list(real_sheets.values())[version - 2 :: 3]:
        assert bare(aged(without_calc(data)) | {"version": version}) == bare(data)


def test_disabled_containers_in_old_files_open():
    option = {"type": "modifier", "name": "Half", "cost": -50, "cost_type": "percentage"}
    options = {"type": "modifier_container", "name": "Options", "disabled": True, "children": [option]}
    flight = {"type": "advantage", "id": "a", "name": "Flight", "base_points": 40, "modifiers": [options]}
    wolf = {"type": "advantage", "id": "b", "name": "Strong", "levels": "3", "points_per_level": 10}
    wolf["features"] = made_up.bonus("st", 1, per_level=True)
    form = {"type": "advantage_container", "name": "Wolf", "disabled": True, "open": True, "children": [wolf]}
    data = {
        "type": "character",
        "version": 2,
        "profile": {},
        "advantages": [flight, form | {"container_type": "race"}],
    }
    figures = read_sheet(data).figures()
    assert (figures["trait_points"], figures["attributes"]["st"]) == ({"a": 20, "b": 0}, 10)
    assert import_character(data).morph.traits[-1].children[0].name == "Strong"


def test_old_formulas_and_thresholds():
    reeling = {"state": "Reeling", "multiplier": 1, "divisor": 3, "ops": ["halve_move"]}
    attributes = [
        {
            "id": "basic_move",
            "name": "Move",
            "attribute_base": "floor(13 / 2) + if(advantage_level(Quick) > 0, 2, 0)",
        },
        {"id": "hp", "name": "HP", "type": "pool", "attribute_base": "12", "thresholds": [reeling]},
    ]
    data = {
        "version": 2,
        "settings": {"attributes": attributes},
        "advantages": [{"name": "Quick", "levels": 1}],
    }
    moves = [
        read_sheet(data | {"attributes": [{"attr_id": "hp", "damage": n}]}).figures()["move"][0]
        for n in (7, 8)
    ]
    assert moves == [8, 4]


def test_scripts_and_unknown_features_are_named_and_kept():
    data = made_up.sheet()
    data["equipment"][0]["base_value"] = "let price = 5; price"
    data["traits"][2] |= {"features": [{"type": "aura_bonus", "glow": 3}], "study": [{"hours": 4}]}
    assert [note.partition(":")[0] for note in notes(data)] == ["Digital Mind", "Pistol"]
    exported = export_character(import_character(data))
    kept = next(row for row in exported["traits"] if row["name"] == "Digital Mind")
    assert (kept["features"], kept["study"]) == ([{"type": "aura_bonus", "glow": 3}], [{"hours": 4}])
    assert exported["equipment"][0]["base_value"] == "let price = 5; price"


def test_spending_more_than_the_sheet_allows_is_a_warning():
    assert notes(made_up.sheet()) == []
    assert notes(made_up.sheet() | {"total_points": 100}) == [
        "46 more points are spent than the 100 that the sheet allows."
    ]


def test_metric_units_are_only_for_display():
    sheet = read_sheet(made_up.sheet())
    shown = [str(outline(sheet, metric).sections[-1].rows[0].value) for metric in (False, True)]
    assert shown == ["2.5 lb", "1.25 kg"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 6}, "version: is GCS data version 6"),
        (
            {"traits": [{"name": "A", "children": [{"name": "B", "levels": "many"}]}]},
            r"traits\[0\].children\[0\].levels",
        ),
        ({"skills": {"name": "A"}}, "skills: must be a list"),
        ({"rows": []}, "not a character sheet"),
        ({"traits": [{"children": [{}] * 1000}] * 101}, "more than 100,000"),
    ],
)
def test_an_error_names_the_place_by_the_files_own_keys(change, words):
    with pytest.raises(InputError, match=words):
        read_sheet(made_up.sheet() | change)


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


ODD = st.sampled_from(
    [
        None,
        True,
        -1,
        0.5,
        10**13,
        -(10**13),
        10**30,
        "",
        "x",
        "x0",
        "$st",
        "1/0",
        "\x00",
        "a" * 300,
        [],
        {},
        [[]],
        [{}],
        [None],
    ]
)
EXPORTED = json.dumps(export_character(import_character(made_up.sheet())))


@settings(max_examples=150)
@given(
    st.sampled_from(["standard", "exported", "old", "template"]),
    st.lists(st.tuples(st.integers(0), ODD), max_size=3),
)
def test_a_damaged_file_is_read_or_refused_in_words(start, damage):
    data = json.loads(EXPORTED) if start == "exported" else made_up.sheet()
    data = aged(data) if start == "old" else data
    if start == "exported":
        data = without_calc(data)
    for number, value in damage:
        found = list(places(data))
        holder, key = found[number * 7919 % len(found)]
        holder[key] = json.loads(json.dumps(value))
    with suppress(InputError):
        if start == "template":
            read_library(json.dumps(data).encode(), "Highlander.gct")
            return
        assert plain(read_sheet(data).report())["attributes"]
        character = convert(data).character
        json.dumps(export_character(character))
        plain(update(character, data).differences)
