"""A newer copy from GCS never destroys what was earned, spent or changed in play."""

import pytest

from resleeve.formats.characters import from_document, to_document
from resleeve.games.eclipse.gcs.convert import import_character
from resleeve.games.eclipse.gcs.reimport import update
from resleeve.rules.eclipse.points import ego_points
from resleeve.rules.gurps.rows import walk
from resleeve.rules.play import build_action, run_action
from resleeve.text import plain
from tests.games.eclipse.gcs import made_up
from tests.games.eclipse.gcs.test_converting import row, through_gcs

EVENING = [
    {"do": "give_points", "amount": 60},
    {"do": "set_skill", "name": "Acting", "points": 12},
    {"do": "set_skill", "name": "Stealth", "points": 2},
    {"do": "set_attribute", "attribute": "iq", "level": 14},
    {"do": "remove_trait", "trait": "Stubbornness"},
    {"do": "change_trait", "trait": "Bad Temper", "self_control": 15},
    {"do": "new_trait", "name": "Nightmares", "points": -5, "free": True},
    {"do": "sell_gear", "item": "Pistol"},
    {"do": "new_gear", "name": "Rope"},
]


def play(me, *steps):
    for step in steps:
        me = run_action(me, build_action("eclipse", step)).character
    return from_document(to_document(me))


def of_the_earlier_release(me):
    return me.replace(foreign={key: part for key, part in me.foreign.items() if key != "baseline"})


def points(me):
    return {skill.title: skill.points for skill in walk(me.ego.skills)}


def earned(me):
    return ego_points(me.ego).total + me.ego.unspent_points


@pytest.fixture(params=["standard", "export", "earlier release"])
def start(request):
    """A character, and its file in GCS."""
    me = import_character(made_up.sheet())
    if request.param == "export":
        return me, through_gcs(me)
    return me if request.param == "standard" else of_the_earlier_release(me), made_up.sheet()


def test_an_unedited_file_changes_nothing_that_was_played(start):
    me = play(start[0], *EVENING).with_shell(st=19)
    found = update(me, start[1])
    assert found.differences == []
    assert found.character.replace(foreign=me.foreign) == me
    told = " ".join(plain([*found.kept, *found.conflicts])) + str(plain(found.notes, "de"))
    assert all(name in told for name in ("Acting", "Stubbornness", "Bad Temper", "Pistol"))


def test_an_edit_elsewhere_arrives_beside_what_was_played(start):
    me, data = play(start[0], *EVENING), start[1]
    row(data, "skills", "Carousing")["points"] = 4
    row(data, "skills", "Acting")["local_notes"] = "On stage"
    newer = update(me, data).character
    assert points(newer) == points(me) | {"Carousing": 4}
    assert (newer.ego.traits, newer.ego.iq, newer.equipment) == (me.ego.traits, 14, me.equipment)
    assert earned(newer) >= earned(me)


@pytest.mark.parametrize(("in_gcs", "result"), [(8, 12), (12, 12), (16, 16)])
def test_a_skill_raised_on_both_sides_takes_the_higher_and_is_paid_once(start, in_gcs, result):
    me, data = play(start[0], *EVENING), start[1]
    row(data, "skills", "Acting")["points"] = in_gcs
    found = update(me, data)
    assert points(found.character)["Acting"] == result
    assert earned(found.character) >= earned(me)
    assert any("Acting" in note for note in plain(found.conflicts)) == (in_gcs != 12)


def test_a_skill_learned_on_both_sides_is_one_skill(start):
    me, data = play(start[0], *EVENING), start[1]
    data["skills"].append(made_up.skill("Stealth", "dx/a", 1))
    newer = update(me, data).character
    assert [skill.points for skill in newer.ego.skills if skill.title == "Stealth"] == [2]
    assert newer.ego.unspent_points == me.ego.unspent_points


@pytest.mark.parametrize("start", ["standard", "export"], indirect=True)
def test_gcs_may_lower_or_remove_only_what_play_has_not_raised(start):
    me, data = play(start[0], *EVENING), start[1]
    row(data, "skills", "Guns")["points"] = 1
    data["skills"] = [one for one in data["skills"] if one["name"] not in ("Acting", "Carousing")]
    found = update(me, data)
    assert points(found.character) == {"Guns (Pistol)": 1, "Quick Shot": 2, "Acting": 12, "Stealth": 2}
    assert plain(found.conflicts) == [
        "Acting: raised in play to 12 points, and removed in the file. It stays."
    ]


def test_the_same_file_twice_counts_once(start):
    me, data = play(start[0], *EVENING), start[1]
    data["total_points"] += 30
    next(one for one in data["attributes"] if one["attr_id"] == "dx")["adj"] += 1
    once = from_document(to_document(update(me, data).character))
    assert once.morph.dx == me.morph.dx + 1
    assert update(once, data)[:2] == (once, [])


def test_points_awarded_and_spent_in_an_export_add_to_those_of_play():
    then = import_character(made_up.sheet())
    me, data = play(then, *EVENING), through_gcs(then)
    data["total_points"] += 10
    row(data, "skills", "Carousing")["points"] = 4
    assert update(me, data).character.ego.unspent_points == me.ego.unspent_points + 10 - 3


def test_gear_that_became_the_bodys_is_not_doubled(start):
    me, data = play(start[0], {"do": "move_gear", "item": "Pistol", "of_body": True}), start[1]
    data["equipment"].append({"id": made_up.tid("e", "torch"), "description": "Torch", "quantity": 1})
    newer = update(me, data).character
    assert [[item.name for item in gear] for gear in (newer.equipment, newer.morph.equipment)] == [
        ["Torch"],
        ["Pistol"],
    ]


def test_notes_written_on_both_sides_are_joined(start):
    me, data = start[0].replace(notes="Met the ferryman."), start[1]
    data["notes"][0]["markdown"] = "Has paid for the boat."
    assert update(me, data).character.notes == "Met the ferryman.\n\nHas paid for the boat."


def test_real_sheets_keep_a_skill_that_was_raised_in_play(real_sheets):
    for name, data in list(real_sheets.items())[::8]:
        me = import_character(data)
        skills = tuple(s if s.children else s.replace(points=s.points + 4) for s in me.ego.skills)
        me = me.with_ego(skills=skills, will=me.ego.will + 1)
        for played in (me, of_the_earlier_release(me)):
            assert update(played, data).character.replace(foreign=me.foreign) == me, name
