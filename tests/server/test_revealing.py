"""Secrets stay secret on every route, until the GM reveals them."""

import pytest

from tests.server.running import KESTREL, ok, seat_a_table

SECRET = {"secret": True}
FAILED = [5, 5, 6, 6, 6, 5]
"""A Fright Check that misses by 6, and then 17 on the table."""


@pytest.fixture
def eclipse(owner):
    id = owner.campaign("eclipse")
    table = type("Table", (), {"id": id})
    table.gm, table.player, table.other, table.spectator = (
        owner.invite(id, role) for role in ("gm", "player", "player", "spectator")
    )
    table.pc = table.player.character(id, KESTREL, ego={"derangement": 3})
    return table


def texts(reader, campaign, **filters):
    return " ".join(event["text"] for entry in reader.log(campaign, **filters) for event in entry["events"])


def reveal(table, seq):
    return table.gm.api("POST", f"/campaigns/{table.id}/log/{seq}/reveal")


def undo(who, table, seq):
    return who.api("POST", f"/campaigns/{table.id}/log/{seq}/undo")


def show(table, npc, hidden=False):
    ok(table.gm.api("PATCH", f"/characters/{npc}", {"hidden": hidden}))


def test_a_secret_fright_result_is_the_gms_alone(eclipse):
    gm, player, pc = eclipse.gm, eclipse.player, eclipse.pc
    total = ok(gm.act(pc, "fright", query=SECRET, dice=FAILED))["result"]["table"]
    ok(gm.act(pc, "backup"))
    for reader in (player, eclipse.other, eclipse.spectator):
        assert reader.sheet(pc)["waiting_frights"] == []
        assert "frights" not in str(reader.document(pc))
        for path in (f"/characters/{pc}", f"/campaigns/{eclipse.id}", f"/characters/{pc}/export/yaml"):
            assert "Fright Check table" not in reader.get(path).text
    assert "Fright Check table" in gm.get(f"/characters/{pc}").text
    assert [player.act(pc, do).status_code for do in ("waive_fright", "apply_fright")] == [409, 409]
    assert ok(player.act(pc, "describe", notes="x"))["sheet"]["waiting_frights"] == []
    ok(player.api("PUT", f"/characters/{pc}/document", player.document(pc) | {"notes": "y"}))
    assert gm.sheet(pc)["waiting_frights"] == [total]
    assert (gm.document(pc)["version"], player.document(pc)["version"]) == (2, 1)
    ok(gm.act(pc, "waive_fright"))
    assert player.log(eclipse.id, do="waive_fright") == []


def test_a_player_answers_their_open_result_behind_a_secret_one(eclipse):
    secret = ok(eclipse.gm.act(eclipse.pc, "fright", query=SECRET, dice=FAILED))["result"]["table"]
    ok(eclipse.player.act(eclipse.pc, "fright", dice=[5, 5, 6, 1, 1, 1]))
    ok(eclipse.player.act(eclipse.pc, "waive_fright"))
    assert eclipse.gm.sheet(eclipse.pc)["waiting_frights"] == [secret]


def test_revealing_shows_the_dice_and_the_result_and_can_be_undone(eclipse):
    gm, player, pc = eclipse.gm, eclipse.player, eclipse.pc
    total = ok(gm.act(pc, "fright", query=SECRET, dice=FAILED))["result"]["table"]
    seq = gm.log(eclipse.id)[0]["seq"]
    assert player.api("POST", f"/campaigns/{eclipse.id}/log/{seq}/reveal").status_code == 403
    revelation = ok(reveal(eclipse, seq))["seq"]
    assert reveal(eclipse, seq).status_code == 409
    assert [5, 5, 6] in [event["faces"] for event in eclipse.spectator.log(eclipse.id)[0]["events"]]
    assert player.sheet(pc)["waiting_frights"] == [total]
    ok(undo(gm, eclipse, revelation))
    assert "Fright" not in texts(player, eclipse.id)
    assert player.sheet(pc)["waiting_frights"] == []
    ok(reveal(eclipse, seq))


def test_a_note_is_revealed_and_taken_back(table):
    url = f"/campaigns/{table.id}/notes/reveal"
    assert table.player.api("POST", url, {"text": "Mine"}).status_code == 403
    assert table.gm.api("POST", url, {"text": " "}).status_code == 422
    entries = [ok(table.gm.api("POST", url, {"text": "The door is a mimic."}, key="k")) for _ in "ab"]
    assert texts(table.spectator, table.id).count("mimic") == 1
    ok(undo(table.gm, table, entries[1]["seq"]))
    assert "mimic" not in texts(table.spectator, table.id)


def test_revealing_a_roll_does_not_name_a_hidden_npc(table):
    villain = table.gm.character(table.id, name="Moriarty", npc=True)
    ok(table.gm.act(villain, "roll_dice", expression="7d13"))
    seq = table.gm.log(table.id)[0]["seq"]
    assert reveal(table, seq).json()["code"] == "server.reveal_character_first"
    show(table, villain)
    ok(reveal(table, seq))
    assert "7d13" in texts(table.player, table.id)


def test_first_aid_on_a_foe_does_not_tell_its_health(table):
    foe = table.gm.character(table.id, name="Ghoul", npc=True, figures={"max_health": 77}, wounds=5)
    show(table, foe)
    aid = {"do": "first_aid", "patient": foe, "dice": [5]}
    replies = [
        ok(table.player.api("POST", f"/characters/{table.ada}/{way}", aid)) for way in ("preview", "actions")
    ]
    for events in (*(reply["events"] for reply in replies), table.spectator.log(table.id)[0]["events"]):
        assert [event["text"] for event in events][1:] == ["Ghoul looks better."]
        assert events[0]["faces"] == [5]
    assert "Health 73" in texts(table.gm, table.id)


def test_with_closed_sheets_first_aid_tells_only_the_patient_their_health(owner):
    table = seat_a_table(owner, openness="nothing")
    ok(table.gm.act(table.bob, "change_health", wounds=5))
    assert "Health" not in str(
        ok(table.player.act(table.ada, "first_aid", patient=table.bob, dice=[5]))["events"]
    )
    assert "Health 6" in texts(table.other, table.id)
    assert "Health" not in texts(table.player, table.id)


def test_players_see_that_a_foe_hits_and_is_healed_but_not_its_figures(eclipse):
    morph = KESTREL["morphs"][0] | {"dx": 17, "hp": 77, "injury": 9}
    foe = eclipse.gm.character(eclipse.id, KESTREL, name="Ghoul", npc=True, morphs=[morph], ego={"will": 17})
    show(eclipse, foe)
    ok(eclipse.gm.act(foe, "attack", weapon="punch", target=eclipse.pc, dice=[3, 3, 3]))
    ok(eclipse.gm.act(foe, "doctor", healer=eclipse.pc, difficulty=-9, dice=[3, 3, 3]))
    ok(eclipse.gm.act(eclipse.pc, "influence", skill="Streetwise", modifier=5, opponent=foe, dice=[3] * 6))
    ok(eclipse.gm.api("POST", f"/characters/{eclipse.pc}/undo"))
    told = texts(eclipse.player, eclipse.id)
    assert "Punch: success" in told and "has to answer 1 hit" in told and "Ghoul looks better" in told
    assert "17" not in told and "77" not in told


def test_downtime_with_a_hidden_therapist_is_in_the_patients_log(eclipse):
    skills = [{"name": "Psychology (Clinical)", "points": 36}]
    doctor = eclipse.gm.character(eclipse.id, KESTREL, name="Moriarty", npc=True, ego={"skills": skills})
    ok(eclipse.gm.act(eclipse.pc, "downtime", days=1, therapist=doctor, dice=[3] * 6))
    for hidden in (True, False, True):
        show(eclipse, doctor, hidden)
        [entry] = eclipse.player.log(eclipse.id, character=eclipse.pc, do="downtime")
        assert [one["id"] for one in entry["characters"]] == [eclipse.pc]
        assert "Therapy: success" in str(entry) and "17" not in str(entry["events"])
    assert eclipse.player.log(eclipse.id, character=doctor) == []
    ok(eclipse.gm.api("POST", f"/characters/{eclipse.pc}/undo"))
    assert "Moriarty" not in str(eclipse.player.log(eclipse.id))


@pytest.mark.parametrize("to", ["gm", "player"])
def test_a_hidden_npc_that_is_handed_over_stays_hidden_from_the_others(table, to):
    villain = table.gm.character(table.id, name="Moriarty", npc=True)
    member = ok(table.player.api("GET", f"/campaigns/{table.id}"))["member"]
    table.gm.post(f"/characters/{villain}/hand-over", data={"to": member if to == "player" else to})
    for _ in range(3):
        ok(getattr(table, to).act(villain, "check", attribute="endurance"))
    ok(getattr(table, to).act(villain, "attack", target=table.bob, dice=[5]))
    assert len(getattr(table, to).log(table.id, do="check")) == 3
    for reader in (table.other, table.spectator):
        assert reader.api("GET", f"/characters/{villain}").status_code == 404
        assert "Moriarty" not in reader.get(f"/campaigns/{table.id}").text + str(reader.log(table.id))
        assert len(reader.log(table.id, limit=2)) == 2
    show(table, villain)
    assert table.other.sheet(villain)["name"] == "Moriarty"


def test_a_secret_roll_and_a_hidden_attack_leave_the_reroll(table):
    lucky = table.player.character(table.id, name="Lucky", figures={"rerolls": 2})
    villain = table.gm.character(table.id, npc=True, figures={"rerolls": 2})
    ok(table.player.act(lucky, "check", attribute="endurance", dice=[1, 2, 3]))
    ok(table.gm.act(lucky, "check", query=SECRET, attribute="resistance", dice=[1, 2]))
    ok(table.gm.act(villain, "attack", target=lucky, dice=[5]))
    assert ok(table.player.act(lucky, "reroll", dice=[5, 5, 5]))["result"]["successes"] == 3


def test_a_player_undoes_their_own_action_past_a_secret_one(eclipse):
    gm, player, pc = eclipse.gm, eclipse.player, eclipse.pc
    ok(player.act(pc, "give_money", amount=-500))
    ok(gm.act(pc, "fright", query=SECRET, dice=FAILED))
    sheet = ok(player.api("POST", f"/characters/{pc}/undo"))["sheet"]
    assert (sheet["credits"], sheet["stress"], sheet["waiting_frights"]) == (20000, 1, [])
    assert len(gm.sheet(pc)["waiting_frights"]) == 1
    sheet = ok(gm.api("POST", f"/characters/{pc}/undo"))["sheet"]
    assert (sheet["credits"], sheet["stress"], sheet["waiting_frights"]) == (20000, 0, [])


def test_but_not_where_the_secret_one_changed_the_same_figure(eclipse):
    ok(eclipse.player.act(eclipse.pc, "give_money", amount=-500))
    ok(eclipse.gm.act(eclipse.pc, "give_money", query=SECRET, amount=-7))
    assert eclipse.player.api("POST", f"/characters/{eclipse.pc}/undo").status_code == 403
    assert eclipse.gm.sheet(eclipse.pc)["credits"] == 19493


def test_an_export_keeps_who_may_read_what(eclipse, owner):
    doctor = eclipse.gm.character(eclipse.id, KESTREL, name="Moriarty", npc=True)
    ok(eclipse.gm.act(eclipse.pc, "contest", attribute="will", opponent=doctor))
    ok(eclipse.gm.act(eclipse.pc, "fright", query=SECRET, dice=FAILED))
    assert eclipse.player.act(eclipse.pc, "new_gear", name="Gift").status_code == 403
    export = owner.api("GET", f"/campaigns/{eclipse.id}/export").content
    copy = ok(owner.post("/api/v1/imports", content=export))["id"]
    reader = owner.invite(copy, "spectator")
    assert len(reader.log(copy, do="contest")) == 1
    assert "Moriarty" not in str(reader.log(copy)) and texts(reader, copy).count("against") == 1
    [request] = ok(owner.api("GET", f"/campaigns/{copy}/requests"))["requests"]
    assert reader.sheet(request["character"])["waiting_frights"] == []
