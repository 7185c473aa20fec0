"""Adding foes, duplicating NPCs and saved encounters, through the API."""

import json
from types import SimpleNamespace

import pytest

from tests.server.running import ADA, KESTREL, ok

FOES = {"phasesix": ("alley-bruiser", "Alley Bruiser"), "eclipse": ("dock-tough", "Dock Tough")}
HARM = {"phasesix": "wounds", "eclipse": "injury"}
GHOUL = (
    "Ghoul\nST 12; DX 11; IQ 8; HT 12.\nBasic Speed 5.50; Move 5; Dodge 8; DR 2.\nKnife (12): 1d-1 impaling."
)


def seated(gm, ruleset):
    id = gm.campaign(ruleset)
    player, url = gm.invite(id), f"/campaigns/{id}"
    hero = player.character(id, ADA if ruleset == "phasesix" else KESTREL)

    def add(key=None, **body):
        source = {} if body.keys() & {"foe", "text"} else {"foe": FOES[ruleset][0]}
        return gm.api("POST", f"{url}/foes", {**source, **body}, key)

    def names(reader=gm):
        return [one["name"] for one in ok(reader.api("GET", f"{url}/characters"))["characters"]][1:]

    def order(reader=gm):
        return [one["id"] for one in ok(reader.api("GET", f"{url}/encounter"))["order"]]

    def undo():
        last = next(entry for entry in gm.log(id) if entry["may_undo"])
        ok(gm.api("POST", f"{url}/log/{last['seq']}/undo"))

    foe, name = FOES[ruleset]
    return SimpleNamespace(**locals())


@pytest.fixture(params=FOES)
def scene(owner, request):
    return seated(owner, request.param)


@pytest.fixture
def eclipse(owner):
    return seated(owner, "eclipse")


def test_copies_are_npcs_whose_numbers_go_on(scene):
    first = ok(scene.add(count=2))["ids"]
    ok(scene.add(foe=scene.name.upper()))
    assert scene.names(scene.player) == [f"{scene.name} {n}" for n in (1, 2, 3)]
    assert scene.player.act(first[0], "roll_dice").status_code == 403
    assert "sheet" not in scene.player.api("GET", f"/characters/{first[0]}").json()


def test_no_number_gives_a_hidden_one_away(scene):
    hidden = ok(scene.add(count=3, hidden=True))["ids"]
    ok(scene.add(count=2))
    assert scene.names(scene.player) == [f"{scene.name} 1", f"{scene.name} 2"]
    assert sorted(scene.names()) == [f"{scene.name} {n}" for n in range(1, 6)]
    told = json.dumps(scene.player.log(scene.id))
    assert not [word for word in (*hidden, *(f"{scene.name} {n}" for n in (3, 4, 5))) if word in told]
    scene.undo()
    assert scene.names() == [f"{scene.name} {n}" for n in (1, 2, 3)]


def test_a_repeated_key_replays_and_one_undo_takes_all_back(scene):
    first = ok(scene.add("once", count=4, fight=True))
    assert ok(scene.add("once", count=4, fight=True)) == first
    assert sorted(scene.order()) == sorted([scene.hero, *first["ids"]])
    scene.undo()
    assert (scene.names(), scene.order()) == ([], [])


def test_undo_on_one_of_them_takes_all_back(scene):
    ok(scene.gm.api("POST", f"/characters/{ok(scene.add(count=3))['ids'][1]}/undo"))
    assert scene.names() == []


def test_a_party_member_who_is_down_does_not_keep_the_fight_from_starting(scene):
    ok(scene.gm.act(scene.hero, "change_health", **{HARM[scene.ruleset]: 999}))
    assert ok(scene.add(fight=True))["ids"][0] in scene.order()


def test_latecomers_join_without_those_who_stayed_out(scene):
    first = ok(scene.add(fight=True))["ids"]
    scene.gm.character(scene.id, scene.gm.document(scene.hero) | {"fight": None}, name="Late")
    late = ok(scene.add(fight=True, hidden=True))["ids"]
    assert sorted(scene.order()) == sorted([scene.hero, *first, *late])
    assert late[0] not in scene.order(scene.player)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"count": 0}, "count: must be at least 1"),
        ({"count": 51}, "count: must be at most 50"),
        ({"foe": "Nobody"}, "not in the catalogue"),
        ({"foe": None}, "either"),
        ({"foe": "a", "text": GHOUL}, "either"),
        ({"text": "Buy milk."}, "stat block"),
        ({"foe": {"name": "A", "wings": 2}}, "foe.wings"),
    ],
)
def test_bad_input_makes_nothing(scene, body, cause):
    reply = scene.add(**body)
    assert (reply.status_code, scene.names()) == (422, [])
    assert cause in reply.text


def test_each_game_has_only_its_own_foes(scene):
    found = ok(scene.gm.api("GET", f"{scene.url}/catalogue", kind="foes", limit=100))["entries"]
    others = [id for id, _ in FOES.values() if id != scene.foe]
    assert {scene.foe, *others} & {one["id"] for one in found} == {scene.foe}
    assert scene.add(foe=others[0]).status_code == 422
    assert ok(scene.player.api("GET", f"{scene.url}/catalogue", kind="foes"))["entries"] == []


def test_a_stat_block_becomes_foes_and_homebrew(eclipse):
    ids = ok(eclipse.add(text=GHOUL, count=2))["ids"]
    sheet = eclipse.gm.sheet(ids[1])
    assert (sheet["basic_speed"], sheet["dodge"], eclipse.names()) == (5.5, 8, ["Ghoul 1", "Ghoul 2"])
    entry = ok(eclipse.gm.api("POST", f"{eclipse.url}/foes/read", {"text": GHOUL}))["foe"]
    del entry["ruleset"]
    assert ok(eclipse.gm.api("POST", f"{eclipse.url}/homebrew", {"foes": [entry]}))["version"] == 2
    assert ok(eclipse.add(foe="ghoul"))["names"] == ["Ghoul 3"]


def test_a_foe_is_named_in_the_gm_s_language(eclipse):
    eclipse.gm.headers["Accept-Language"] = "de"
    assert ok(eclipse.add())["names"] == ["Dockschläger"]


def test_a_duplicate_is_unhurt_and_out_of_the_fight(scene):
    [id] = ok(scene.add(fight=True))["ids"]
    harm = HARM[scene.ruleset]
    fresh = scene.gm.sheet(id)[harm]
    ok(scene.gm.act(id, "change_health", **{harm: 999}))
    made = ok(scene.gm.api("POST", f"/characters/{id}/duplicate", {"count": 2}))
    assert made["names"] == [f"{scene.name} 2", f"{scene.name} 3"]
    assert scene.gm.sheet(made["ids"][0])[harm] == fresh
    assert not set(made["ids"]) & set(scene.order())
    ok(scene.gm.api("POST", f"{scene.url}/encounter", {"characters": made["ids"]}))
    assert scene.gm.api("POST", f"/characters/{scene.hero}/duplicate", {}).status_code == 409


def test_a_duplicate_of_a_hidden_npc_is_hidden(scene):
    id = scene.gm.character(scene.id, scene.gm.document(scene.hero), npc=True, name="Spy")
    assert ok(scene.gm.api("POST", f"/characters/{id}/duplicate", {}))["names"] == ["Spy 2"]
    assert scene.names(scene.player) == []


def save(scene, name="Ambush", **more):
    groups = [{"foe": scene.foe, "hidden": True}, {"foe": scene.foe, "count": 2}]
    return scene.gm.api("POST", f"{scene.url}/encounters", {"name": name, "foes": groups, **more})


def test_a_saved_encounter_makes_nobody_until_it_starts(scene):
    saved = ok(save(scene))
    assert scene.names() == []
    assert "Ambush" not in json.dumps(scene.player.log(scene.id))
    start = f"{scene.url}/encounters/{saved['id']}/start"
    made = ok(scene.gm.api("POST", start, key="go"))
    assert ok(scene.gm.api("POST", start, key="go")) == made
    assert (len(scene.order()), len(scene.order(scene.player))) == (4, 3)
    assert scene.names(scene.player) == [f"{scene.name} 1", f"{scene.name} 2"]
    scene.undo()
    assert (scene.names(), scene.order()) == ([], [])
    assert ok(scene.gm.api("GET", f"{scene.url}/encounters")) == {"encounters": [saved]}


def test_saving_replaces_by_name_and_takes_its_own_reply_back(scene):
    first, other = ok(save(scene)), ok(save(scene, "Ambush!"))
    again = ok(save(scene, foes=first["foes"][1:]))
    assert (again["id"], again["foes"]) == (first["id"], first["foes"][1:])
    assert ok(scene.gm.api("DELETE", f"{scene.url}/encounters/{first['id']}")) == {"encounters": [other]}


def test_saving_changing_and_deleting_an_encounter_are_undone_newest_first(eclipse):
    def listed():
        return ok(eclipse.gm.api("GET", f"{eclipse.url}/encounters"))["encounters"]

    first = ok(save(eclipse))
    saved_at = eclipse.gm.log(eclipse.id)[0]["seq"]
    changed = ok(save(eclipse, foes=first["foes"][1:]))
    ok(eclipse.gm.api("DELETE", f"{eclipse.url}/encounters/{first['id']}"))
    assert eclipse.gm.api("POST", f"{eclipse.url}/log/{saved_at}/undo").status_code == 409
    for expected in ([changed["foes"]], [first["foes"]], []):
        eclipse.undo()
        assert [one["foes"] for one in listed()] == expected
    assert "Ambush" not in json.dumps(eclipse.player.log(eclipse.id))


def test_an_encounter_that_cannot_be_played_is_refused(scene):
    assert "foes[0].foe" in save(scene, foes=[{"foe": "Nobody"}]).text
    assert save(scene, foes=[{"foe": scene.foe, "count": 50}] * 9).status_code == 422
    empty = ok(save(scene, foes=[]))
    assert scene.gm.api("POST", f"{scene.url}/encounters/{empty['id']}/start").status_code == 409


def test_a_saved_encounter_outlasts_its_homebrew_and_an_export(eclipse):
    gm, url = eclipse.gm, eclipse.url
    ok(gm.api("POST", f"{url}/homebrew", {"foes": [{"name": "Blob", "st": 15}]}))
    saved = ok(save(eclipse, foes=[{"foe": "Blob"}, {"text": GHOUL}]))
    ok(gm.api("DELETE", f"{url}/homebrew/foes/blob"))
    copy = ok(gm.post("/api/v1/imports", content=gm.api("GET", f"{url}/export").content))["id"]
    assert ok(gm.api("POST", f"/campaigns/{copy}/encounters/{saved['id']}/start"))["names"] == [
        "Blob",
        "Ghoul",
    ]
