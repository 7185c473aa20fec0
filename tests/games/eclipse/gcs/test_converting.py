import json

import pytest

from resleeve.formats.character_files import load_character, save_character
from resleeve.formats.characters import from_document
from resleeve.games.eclipse.gcs.convert import Corrections, convert, import_character
from resleeve.games.eclipse.gcs.export import export_character
from resleeve.games.eclipse.gcs.reimport import update
from resleeve.games.eclipse.gcs.sheets import read_sheet
from resleeve.library.starter import ready_characters
from resleeve.rules.games import sheet
from resleeve.rules.gurps.rows import active, walk
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain
from tests.games.eclipse.gcs import made_up
from tests.games.eclipse.gcs.comparing import compared, rows_in

KEPT = ("st", "dx", "iq", "ht", "will", "per", "hp")
KESTREL = {
    "ruleset": "eclipse",
    "name": "Kestrel",
    "credits": 900,
    "ego": {
        "iq": 13,
        "cha": 12,
        "stress": 3,
        "derangement": 1,
        "traits": [
            {"name": "Fearlessness", "level": 2, "points": 4},
            {"name": "Greed", "points": -22, "self_control": 9},
        ],
        "skills": [
            {"name": "Leadership", "points": 4},
            {"name": "Psychology (Clinical)", "points": 2},
            {"name": "Stealth", "points": 1},
        ],
    },
    "morphs": [
        {
            "name": "Splicer",
            "dx": 11,
            "ht": 11,
            "move": 6,
            "dr": 2,
            "injury": 2,
            "bonuses": {"per": 1, "Stealth": 2},
        }
        | {"implants": [{"name": "Pump", "strain": 6, "effects": {"st": 2}}]},
        {"name": "Case", "kind": "synthmorph", "fp": None, "hp": 15},
    ],
    "backups": [{"label": "spring", "ego": {"iq": 12}}],
}


def names(rows):
    return [row.title for row in walk(rows) if row.children is None]


def through_gcs(character):
    return json.loads(json.dumps(export_character(character), sort_keys=True))


def row(data, key, name):
    return next(one for one in rows_in(data[key]) if one.get("name") == name)


def play(character, *actions):
    for action in actions:
        character = run_action(character, build_action("eclipse", action)).character
    return character


def test_the_mind_goes_to_the_ego_and_the_body_to_the_morph():
    conversion = convert(made_up.sheet())
    me = conversion.character
    assert names(me.ego.traits) == ["Stubbornness", "Combat Reflexes", "Digital Mind", "Bad Temper"]
    assert names(me.morph.traits) == ["Telecommunication"]
    assert (me.name, me.morph.name, me.morph.st, me.ego.will, me.ego.cha) == (
        "Halldóra",
        "Highlander",
        12,
        12,
        13,
    )
    assert plain(conversion.on_cha) == ["Acting", "Carousing"]
    assert ["Carousing", 11, 13] in plain(conversion.figures)
    assert [change[1:] for change in plain(conversion.points)[:5]] == [
        [55, 70],
        [0, 0],
        [11, 11],
        [80, 0],
        [146, 81],
    ]
    assert sheet(me).fright_target(-5).total == 12 + 2 - 5


def test_misleading_tags_are_not_followed():
    data = made_up.sheet() | {"traits": [made_up.trait("Combat Paralysis", -15, "Physical")]}
    assert names(import_character(data).ego.traits) == ["Combat Paralysis"]


def test_the_player_corrects_the_split():
    sides = {made_up.tid("t", "Combat Reflexes"): "morph", made_up.tid("t", "Telecommunication"): "ego"}
    me = convert(made_up.sheet(), Corrections(sides, cha=10, kind="synthmorph")).character
    assert names(me.morph.traits) == ["Combat Reflexes", "Unhealing"]
    assert (me.ego.cha, me.morph.fp, sheet(me).figures()["skills"]["Acting"]) == (10, None, 11)


def test_real_sheets_keep_their_attributes_and_come_back_whole(real_sheets):
    for name, data in real_sheets.items():
        me, theirs = import_character(data), read_sheet(data).figures()["attributes"]
        assert [sheet(me).figures()["attributes"][key] for key in KEPT] == [theirs[key] for key in KEPT], name
        assert import_character(through_gcs(me)) == me, name
        assert update(me, data)[:2] == (me, []), name


def test_accents_and_a_choice_inside_a_morphs_trait_survive_saving_and_resleeving(tmp_path):
    me = import_character(made_up.sheet())
    me = play(me, {"do": "give_morph", "morph": {"name": "Spare"}}, {"do": "resleeve", "morph": "spare"})
    save_character(me, tmp_path / "halldora.yaml")
    me = play(load_character(tmp_path / "halldora.yaml"), {"do": "resleeve", "morph": "original"})
    radio = me.morph.traits[0].children[0]
    assert ([one.name for one in active(radio.modifiers)], radio.choices) == (
        ["Radio (@Band@)"],
        {"Band": "Short wave"},
    )
    assert len(radio.modifiers) == 2
    assert (through_gcs(me)["profile"]["name"], me.notes) == ("Halldóra", "Owes Þórunn a boat.")


def characters():
    kestrel = from_document(KESTREL)
    yield from (
        kestrel,
        kestrel.replace(sleeved="case"),
        kestrel.replace(sleeved=None),
        import_character(made_up.sheet()),
    )
    yield from (one for one in ready_characters().values() if one.ruleset == "eclipse")


@pytest.mark.parametrize("me", list(characters()), ids=lambda me: f"{me.name} in {me.sleeved}")
def test_gcs_computes_from_an_export_what_our_sheet_shows(me):
    data, ours = through_gcs(me), sheet(me).figures()
    assert [found for found in compared(data) if (found[2] or 0) != (found[3] or 0)] == []
    values = {one["attr_id"]: one["calc"]["value"] for one in data["attributes"]}
    assert {key: values[key] for key in ours["attributes"]} == {
        k: v or 0 for k, v in ours["attributes"].items()
    }
    assert (values["basic_speed"], values["basic_move"]) == (ours["basic_speed"], ours["move"] or 0)
    levels = zip(rows_in(data["skills"]), ours["skills"].values(), strict=True)
    assert all(row["calc"]["level"] == level for row, level in levels if level)
    assert import_character(data) == me


def test_an_export_has_the_house_attributes_and_valid_ids():
    data = through_gcs(from_document(KESTREL))
    definitions = {one["id"]: one for one in data["settings"]["attributes"]}
    assert [definitions[key]["base"] for key in ("cha", "will", "basic_speed", "stress")] == [
        "10",
        "10",
        "$per / 2",
        "$will",
    ]
    pools = {one["attr_id"]: one["calc"].get("current") for one in data["attributes"]}
    assert (pools["stress"], pools["der"], pools["hp"]) == (7, 9, 10)
    assert [row(data, "traits", name)["calc"]["points"] for name in ("Fearlessness", "Greed")] == [4, -22]
    assert row(data, "skills", "Psychology")["specialization"] == "Clinical"
    ids = [one["id"] for one in rows_in(data["traits"] + data["skills"])]
    assert len(set(ids)) == len(ids) and {len(id) for id in ids} == {17}


def test_what_other_tools_stored_goes_back_out():
    data = through_gcs(import_character(made_up.sheet()))
    assert (data["third_party"]["another_tool"], data["profile"]["eyes"]) == ({"colour": "teal"}, "Grey")


def edited_in_gcs(me):
    data = through_gcs(me)
    next(one for one in data["attributes"] if one["attr_id"] == "iq")["adj"] += 1
    row(data, "traits", "Fearlessness")["levels"] = 3
    row(data, "skills", "Leadership")["points"] = 8
    data["skills"].remove(row(data, "skills", "Stealth"))
    data["traits"].append(made_up.trait("Night Vision", 3, "Physical"))
    return data


def test_edits_made_in_gcs_come_back():
    me = import_character(edited_in_gcs(from_document(KESTREL)))
    assert sheet(me).figures()["skills"] == {"Leadership": 14, "Psychology (Clinical)": 13}
    assert (sheet(me).trait_costs, names(me.morph.traits)) == ([6, -22], ["Night Vision"])
    assert (me.morphs[1].hp, me.backups[0].label) == (15, "spring")


def test_a_newer_export_shows_its_differences_and_keeps_what_was_played_since():
    then = from_document(KESTREL)
    learned = (*then.ego.skills, then.ego.skills[0].replace(id="acting", name="Acting"))
    now = then.with_ego(stress=5, skills=learned).with_shell(injury=7).replace(credits=1, sleeved="case")
    me, differences, notes = update(now, edited_in_gcs(then))
    assert plain(differences) == [
        ["Ego", "IQ", 13, 14],
        ["Ego", "Unspent points", 0, -18],
        ["Ego", "Fearlessness", "level 2, 4 points", "level 3, 6 points"],
        ["Ego", "Leadership", "4 points", "8 points"],
        ["Ego", "Stealth", "1 point", None],
        ["Splicer", "Night Vision", None, "3 points"],
    ]
    assert (me.ego.stress, me.credits, me.sleeved, me.morphs[0].injury, notes) == (5, 1, "case", 7, [])
    assert names(me.ego.skills) == ["Leadership", "Psychology (Clinical)", "Acting"]


def test_a_newer_standard_sheet_keeps_the_corrections_and_the_play_state():
    corrections = Corrections({made_up.tid("t", "Combat Reflexes"): "morph"}, cha=9)
    now = convert(made_up.sheet(), corrections).character.with_ego(stress=2).with_shell(injury=4)
    now = now.with_ego(traits=(*now.ego.traits, now.ego.traits[-1].replace(id="phobia", name="Phobia")))
    data = made_up.sheet()
    data["skills"][0]["points"] = 8
    data["attributes"][0]["adj"] = 3
    del data["traits"][2]
    me, differences, _ = update(now, data)
    assert [str(one.label) for one in differences] == ["Digital Mind", "Acting", "DX", "Move"]
    assert names(me.ego.traits) == ["Stubbornness", "Bad Temper", "Phobia"]
    assert (me.ego.cha, me.ego.stress, me.morph.injury, me.morph.dx) == (9, 2, 4, 13)


def test_someone_elses_sheet_is_pointed_out():
    assert "seems not to be a copy of Kestrel" in str(
        update(from_document(KESTREL), made_up.sheet()).notes[-1]
    )
