"""NPCs and secret rolls. `test_routes` looks for them behind every route as well."""

import pytest

from tests.server.running import ADA, SPRING, ok

SECRET = {"secret": True}


@pytest.fixture
def villain(table):
    return table.gm.character(table.id, name="Moriarty", notes="the brother", npc=True)


def reveal(table, npc, hidden=False):
    ok(table.gm.api("PATCH", f"/characters/{npc}", {"hidden": hidden}))


def all_that(viewer, table):
    paths = (
        f"/campaigns/{table.id}/characters",
        f"/characters/{table.ada}",
        f"/characters/{table.ada}/document",
    )
    return str([viewer.log(table.id), *(ok(viewer.api("GET", path)) for path in paths)])


def test_a_hidden_npc_reads_like_one_that_does_not_exist(table, villain):
    nobody = "a" * len(villain)
    for path in ("", "/document", "/portrait", "/notes"):
        one, other = (table.player.api("GET", f"/characters/{id}{path}") for id in (villain, nobody))
        assert (one.status_code, one.text) == (404, other.text)
    for name, unknown in ((villain, nobody), ("Moriarty", "Nobody")):
        one, other = (
            table.player.act(table.ada, "install", implant=SPRING, surgeon=s) for s in (name, unknown)
        )
        assert (one.status_code, one.text.replace(name, unknown)) == (409, other.text)
    assert table.player.log(table.id, character=villain) == []


def test_what_a_hidden_npc_does_to_a_player_does_not_name_it(table, villain):
    ok(table.gm.act(table.ada, "set", path="wounds", value=2))
    ok(table.gm.act(table.ada, "install", implant=SPRING, surgeon=villain))
    ok(table.gm.act(table.ada, "heal", healer=villain))
    assert "Moriarty" in all_that(table.gm, table)
    for viewer in (table.player, table.spectator):
        assert "Moriarty" not in all_that(viewer, table)
        assert villain not in all_that(viewer, table)


def test_a_revealed_npc_shows_its_name_and_no_more(table, villain):
    ok(table.gm.act(villain, "describe", notes="the twin"))
    reveal(table, villain)
    ok(table.gm.act(villain, "check", attribute="endurance"))
    assert "Moriarty" in all_that(table.player, table)
    assert table.player.api("GET", f"/characters/{villain}").status_code == 403
    assert table.player.act(table.ada, "install", implant=SPRING, surgeon=villain).status_code == 403
    assert table.player.log(table.id, character=villain) == []


def test_hiding_an_npc_again_takes_its_entries_and_replies_along(table, villain):
    ok(table.gm.act(villain, "set", path="wounds", value=2))
    reveal(table, villain)
    ok(table.player.act(table.ada, "first_aid", key="k", patient=villain))
    assert "Moriarty" in str(table.player.log(table.id))
    reveal(table, villain, hidden=True)
    assert "Moriarty" not in str(table.player.log(table.id))
    assert table.player.act(table.ada, "first_aid", key="k", patient=villain).status_code == 404


def test_a_secret_roll_leaves_no_trace_for_players(table):
    lucky = table.player.character(table.id, {**ADA, "attributes": {"endurance": 3}})
    table.gm.override(lucky, "rerolls", 2)
    ok(table.player.act(lucky, "describe", notes="mine"))
    seen = all_that(table.player, table), table.player.document(lucky)
    ok(table.gm.act(lucky, "check", query=SECRET, key="k", attribute="endurance", dice=[1, 2, 3]))
    roll = ok(table.gm.api("POST", f"/campaigns/{table.id}/rolls", {"expression": "7d13"}, **SECRET))
    assert (all_that(table.player, table), table.player.document(lucky)) == seen
    assert "last_roll" not in table.gm.document(lucky)
    assert table.player.api("POST", f"/campaigns/{table.id}/log/{roll['seq']}/undo").status_code == 404
    ok(table.player.api("POST", f"/characters/{lucky}/undo"))
    assert "notes" not in table.player.document(lucky)
    assert ok(table.player.act(lucky, "describe", key="k", notes="x"))["result"] == {}
    assert table.player.act(lucky, "rest", query=SECRET).status_code == 403


def test_a_former_gm_cannot_replay_a_secret(table, owner):
    own = table.gm.character(table.id)
    ok(table.gm.act(own, "roll_dice", query=SECRET, key="k", expression="7d13"))
    member = ok(table.gm.api("GET", f"/campaigns/{table.id}"))["member"]
    ok(owner.api("PATCH", f"/campaigns/{table.id}/members/{member}", {"role": "player"}))
    assert table.gm.act(own, "roll_dice", key="k", expression="7d13").status_code == 404


def test_the_gms_homebrew_stays_off_the_players_shelf(table):
    url = f"/campaigns/{table.id}"
    ok(table.gm.api("POST", f"{url}/homebrew", {"implants": [{"name": "Doomsday Gland"}]}, shared=False))
    ok(table.gm.api("POST", f"{url}/homebrew", {"implants": [{"name": "Doomsday Clock"}]}))
    found = [
        ok(one.api("GET", f"{url}/catalogue", text="doomsday"))["entries"] for one in (table.gm, table.player)
    ]
    assert [len(entries) for entries in found] == [2, 1]
    assert "Gland" not in table.player.act(table.ada, "buy_implant", implant="Doomsday Glan").text
    ok(table.player.act(table.ada, "buy_implant", implant=found[1][0]["id"]))


def test_an_attack_from_hiding_arrives_without_a_name_and_can_be_answered(table, villain):
    table.gm.override(villain, "hand_to_hand_combat", 3)
    ok(table.gm.act(villain, "attack", target=table.ada, dice=[5, 5, 5]))
    assert [attack["attacker"] for attack in table.player.document(table.ada)["attacks"]] == ["???"]
    assert table.gm.sheet(villain)["name"] == "Moriarty"
    ok(table.player.act(table.ada, "defend"))
    assert "Moriarty" not in all_that(table.player, table)


def test_only_a_gm_finds_foes(table):
    homebrew, catalogue = f"/campaigns/{table.id}/homebrew", f"/campaigns/{table.id}/catalogue"
    entries = {"foes": [{"name": "Zork the Ghoul"}], "items": [{"name": "Zork's lantern"}]}
    ok(table.gm.api("POST", homebrew, entries))

    def found(who):
        replies = (
            who.api("GET", homebrew),
            who.api("GET", catalogue, text="zork"),
            who.api("GET", catalogue, text="zork", kind="foes"),
        )
        return [("Ghoul" in text, "lantern" in text) for text in (str(ok(reply)) for reply in replies)]

    assert found(table.gm) == [(True, True), (True, True), (True, False)]
    assert found(table.player) == [(False, True), (False, True), (False, False)]
