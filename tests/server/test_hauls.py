"""Giving, looting and splitting on the server: who may, what they learn, and undo."""

from types import SimpleNamespace

import pytest

from tests.server.running import ADA, KESTREL, ok

GEAR = {
    "phasesix": lambda *names: {"items": [{"name": name, "count": 2} for name in names]},
    "eclipse": lambda *names: {"equipment": [{"name": name, "quantity": 2} for name in names]},
}
PURSE = {"phasesix": "money", "eclipse": "credits"}


@pytest.fixture(params=GEAR)
def scene(owner, request):
    """Ada has 100 and Bob 777. The revealed Ghoul lies dead with 11, a Ring and a Map."""
    ruleset = request.param
    id, base = owner.campaign(ruleset, openness="nothing"), ADA if ruleset == "phasesix" else KESTREL
    gm, player, other, spectator = (owner.invite(id, r) for r in ("gm", "player", "player", "spectator"))

    def make(person, name, money, *gear, npc=False):
        return person.character(
            id, base, npc=npc, name=name, **{PURSE[ruleset]: money}, **GEAR[ruleset](*gear)
        )

    def foe(name, money, *gear, hidden=False):
        made = make(gm, name, money, *gear, npc=True)
        ok(gm.api("PATCH", f"/characters/{made}", {"hidden": hidden}))
        ok(gm.act(made, "die") if ruleset == "eclipse" else gm.act(made, "set", path="dying", value=6))
        return made

    def has(character):
        data = gm.document(character)
        gear = data.get("items") or data.get("equipment") or ()
        return data.get(PURSE[ruleset], 0), {g["name"]: g.get("count") or g.get("quantity", 1) for g in gear}

    def post(person, path, key=None, **body):
        return person.api("POST", f"/campaigns/{id}/{path}", body, key)

    ada, bob = make(player, "Ada", 100, "Rope"), make(other, "Bob", 777, "Rope")
    ghoul = foe("Ghoul", 11, "Ring", "Map")
    return SimpleNamespace(**locals())


def lootable(scene, person):
    return ok(person.api("GET", f"/campaigns/{scene.id}/loot"))["bodies"]


def test_a_player_gives_learns_nothing_of_the_receiver_and_undoes_both_sides(scene):
    reply = scene.player.act(scene.ada, "give", to=scene.bob, money=30)
    assert ok(reply) and "807" not in reply.text + str([one["events"] for one in scene.player.log(scene.id)])
    ok(scene.player.act(scene.ada, "give", to="Bob", item="Rope"))
    assert (scene.has(scene.ada), scene.has(scene.bob)) == ((70, {"Rope": 1}), (807, {"Rope": 3}))
    assert "Ada gives Bob: Rope." in str(scene.other.log(scene.id))
    for _ in range(2):
        ok(scene.player.api("POST", f"/characters/{scene.ada}/undo"))
    assert (scene.has(scene.ada), scene.has(scene.bob)) == ((100, {"Rope": 2}), (777, {"Rope": 2}))


def test_nobody_gives_from_anothers_pocket_to_themselves_or_to_the_hidden(scene):
    hidden = scene.make(scene.gm, "Moriarty", 0, npc=True)
    assert scene.player.act(scene.bob, "give", to=scene.ada, money=1).status_code == 403
    assert scene.player.act(scene.ada, "give", to=scene.ada, money=1).status_code == 409
    refusals = [scene.player.act(scene.ada, "give", to=to, money=1).json() for to in (hidden, "nobody")]
    assert {one["code"] for one in refusals} == {"common.no_such_character"}


def test_a_player_reads_what_an_npc_gives_them(scene):
    merchant = scene.make(scene.gm, "Merchant", 900, npc=True)
    ok(scene.gm.api("PATCH", f"/characters/{merchant}", {"hidden": False}))
    ok(scene.gm.act(merchant, "give", to=scene.ada, money=50))
    assert scene.player.log(scene.id)[0]["events"][0]["text"] == "Merchant gives Ada: 50 in money."


def test_the_gm_loots_in_one_step_that_counts_once_and_one_undo_takes_back(scene):
    takes = [{"body": scene.ghoul, "to": scene.bob, "item": "Ring", "quantity": 1}]
    takes.append({"body": scene.ghoul, "to": scene.ada})
    entries = ok(scene.post(scene.gm, "loot", "k", takes=takes))["entries"]
    assert ok(scene.post(scene.gm, "loot", "k", takes=takes))["entries"] == []
    assert scene.has(scene.ada) == (111, {"Rope": 2, "Ring": 1, "Map": 2})
    assert (scene.has(scene.ghoul), lootable(scene, scene.gm)) == ((0, {}), [])
    ok(scene.post(scene.gm, f"log/{entries[0]['seq']}/undo"))
    assert (scene.has(scene.ghoul), scene.has(scene.bob)) == ((11, {"Ring": 2, "Map": 2}), (777, {"Rope": 2}))


def test_one_refused_take_stops_them_all(scene):
    takes = [{"body": scene.ghoul, "to": scene.ada, "money": money} for money in (5, 7)]
    assert scene.post(scene.gm, "loot", takes=takes).status_code == 409
    assert scene.has(scene.ghoul)[0] == 11


def test_a_player_sees_and_takes_only_what_the_gm_has_opened(scene):
    take = {"body": scene.ghoul, "to": scene.bob, "item": "Map"}
    assert lootable(scene, scene.player) == []
    assert scene.post(scene.player, "loot", takes=[take]).status_code == 403
    assert scene.post(scene.player, "loot", open={scene.ghoul: True}).status_code == 403
    ok(scene.post(scene.gm, "loot", open={scene.ghoul: True}))
    assert [thing["name"] for thing in lootable(scene, scene.player)[0]["things"]] == ["Ring", "Map"]
    assert scene.post(scene.spectator, "loot", takes=[take]).status_code == 403
    [entry] = ok(scene.post(scene.player, "loot", takes=[take]))["entries"]
    assert scene.has(scene.bob) == (777, {"Rope": 2, "Map": 2})
    ok(scene.post(scene.player, f"log/{entry['seq']}/undo"))
    assert scene.has(scene.bob) == (777, {"Rope": 2})


def test_a_body_closes_once_it_is_empty_and_opens_again_by_undo(scene):
    rat = scene.foe("Rat", 1)
    ok(scene.post(scene.gm, "loot", open={scene.ghoul: True}))
    [entry] = ok(scene.post(scene.player, "loot", takes=[{"body": scene.ghoul, "to": scene.ada}]))["entries"]
    ok(scene.post(scene.gm, "loot", open={rat: True}))
    ok(scene.post(scene.gm, f"log/{entry['seq']}/undo"))
    assert [body["name"] for body in lootable(scene, scene.player)] == ["Ghoul", "Rat"]
    ok(scene.post(scene.gm, "loot", takes=[{"body": rat, "to": scene.ada}]))
    ok(scene.gm.act(rat, "give_money", amount=5))
    assert [body["name"] for body in lootable(scene, scene.player)] == ["Ghoul"]


def test_a_players_own_looting_waits_for_the_gm(scene):
    assert scene.player.act(scene.ada, "loot", body=scene.ghoul).status_code == 403
    [request] = ok(scene.gm.api("GET", f"/campaigns/{scene.id}/requests"))["requests"]
    ok(scene.post(scene.gm, f"requests/{request['id']}/approve"))
    assert scene.has(scene.ada) == (111, {"Rope": 2, "Ring": 2, "Map": 2})


def test_a_hidden_body_stays_unknown_even_when_opened_or_looted(scene):
    spy = scene.foe("Moriarty", 5, "Letter", hidden=True)
    ok(scene.post(scene.gm, "loot", open={spy: True}))
    assert lootable(scene, scene.player) == []
    assert scene.post(scene.player, "loot", takes=[{"body": spy, "to": scene.ada}]).status_code == 404
    ok(scene.post(scene.gm, "loot", takes=[{"body": spy, "to": scene.ada}]))
    told = str(scene.player.log(scene.id)) + scene.player.get(f"/characters/{scene.ada}").text
    assert "Letter" in told and "Moriarty" not in told and spy not in told


def test_a_split_adds_the_gms_money_to_the_fallens_and_is_one_step(scene):
    rat = scene.foe("Rat", 0.5)
    body = {"among": [scene.bob, scene.ada], "money": 10, "bodies": [scene.ghoul, rat]}
    entries = ok(scene.post(scene.gm, "split", **body))["entries"]
    everyone = (scene.bob, scene.ada, scene.ghoul, rat)
    assert [scene.has(one)[0] for one in everyone] == [788, 110.5, 0, 0]
    ok(scene.post(scene.gm, f"log/{entries[0]['seq']}/undo"))
    assert [scene.has(one)[0] for one in everyone] == [777, 100, 11, 0.5]


def test_a_player_splits_only_opened_money(scene):
    among = [scene.ada, scene.bob]
    assert scene.post(scene.player, "split", among=among, money=10).status_code == 403
    assert scene.post(scene.player, "split", among=among, bodies=[scene.ghoul]).status_code == 403
    ok(scene.post(scene.gm, "loot", open={scene.ghoul: True}))
    reply = scene.post(scene.player, "split", among=among, bodies=[scene.ghoul])
    assert ok(reply) and "782" not in reply.text
    assert [scene.has(one)[0] for one in among] == [106, 782]


def test_what_is_open_stays_open_in_a_copy_of_the_campaign(scene, owner):
    ok(scene.post(scene.gm, "loot", open={scene.ghoul: True}))
    export = scene.gm.api("GET", f"/campaigns/{scene.id}/export").content
    copy = ok(owner.post("/api/v1/imports", content=export))["id"]
    assert [body["open"] for body in ok(owner.api("GET", f"/campaigns/{copy}/loot"))["bodies"]] == [True]
