"""Actions, their keys, undo, the log, and edits that collide."""

import pytest
from django.db import connection

from resleeve.core.limits import AMOUNT
from resleeve.server.services import authentication, characters
from resleeve.server.services.conflicts import differences
from resleeve.server.services.log import latest_entries
from tests.server.running import ADA, KESTREL, ok, sqlite_statements


def money(client, character):
    return client.document(character).get("money", 0)


def undo(client, character, key=None):
    return client.api("POST", f"/characters/{character}/undo", key=key)


def undo_entry(client, table, entry, **query):
    return client.api("POST", f"/campaigns/{table.id}/log/{entry['seq']}/undo", **query)


def test_a_refusal_changes_nothing_and_is_replayed_but_leaves_its_key_to_a_corrected_request(table):
    before = table.gm.log(table.id), table.gm.document(table.ada)
    refused = table.player.act(table.ada, "give_money", key="k", amount=-5)
    assert (table.gm.log(table.id), table.gm.document(table.ada)) == before
    ok(table.gm.act(table.ada, "give_money", amount=9))
    again = table.player.act(table.ada, "give_money", key="k", amount=-5)
    assert (again.status_code, again.text) == (409, refused.text)
    ok(table.player.act(table.ada, "give_money", key="k", amount=-4))
    assert money(table.gm, table.ada) == 5


def test_a_key_counts_for_one_character_and_replays_whatever_comes_with_it(table):
    first = ok(table.gm.act(table.ada, "give_money", key="k", amount=1))
    assert ok(table.gm.act(table.ada, "nonsense", key="k")) == first
    ok(table.gm.act(table.bob, "give_money", key="k", amount=1))
    assert (money(table.gm, table.ada), money(table.gm, table.bob)) == (1, 1)


def test_a_character_is_created_once_for_its_key(table):
    made = [
        ok(table.player.api("POST", f"/campaigns/{table.id}/characters", ADA, key="k"))["id"] for _ in "ab"
    ]
    assert made[0] == made[1]


def test_a_state_that_would_not_load_again_is_refused(table):
    ok(table.gm.act(table.ada, "give_money", amount=AMOUNT))
    assert table.gm.act(table.ada, "give_money", amount=1).status_code == 409
    assert money(table.gm, table.ada) == AMOUNT


def test_undo_walks_back_once_per_key_and_stops_at_the_start(table):
    for amount in (1, 10, 100):
        ok(table.gm.act(table.ada, "give_money", amount=amount))
    for key, left in (("a", 11), ("a", 11), ("b", 1), (None, 0)):
        ok(undo(table.gm, table.ada, key))
        assert money(table.gm, table.ada) == left
    assert undo(table.gm, table.ada).status_code == 409


def test_players_undo_neither_rolls_nor_what_the_gm_did(table):
    ok(table.player.act(table.ada, "check", attribute="endurance"))
    assert undo(table.player, table.ada).status_code == 403
    ok(undo(table.gm, table.ada))
    ok(table.gm.act(table.ada, "set", path="wounds", value=3))
    assert undo(table.player, table.ada).status_code == 403


def test_undo_restores_everyone_touched_unless_a_later_entry_stands(table):
    ok(table.gm.act(table.bob, "set", path="wounds", value=3))
    table.gm.override(table.ada, "first_aid", 4)
    ok(table.player.act(table.ada, "first_aid", patient=table.bob, dice=[5, 5, 5, 5]))
    aid = table.gm.log(table.id)[0]
    assert table.gm.sheet(table.bob)["wounds"] < 3
    ok(table.other.act(table.bob, "describe", notes="better"))
    assert undo(table.gm, table.ada).json()["code"] == "server.undo_later_first"
    ok(undo(table.other, table.bob))
    ok(undo_entry(table.gm, table, aid))
    assert table.gm.sheet(table.bob)["wounds"] == 3
    assert undo_entry(table.gm, table, aid).json()["code"] == "server.already_undone"


def test_a_fork_is_stored_and_its_undo_removes_it(owner):
    campaign = owner.campaign("eclipse")
    kestrel = owner.character(campaign, KESTREL)
    ok(owner.act(kestrel, "backup", label="monday"))
    ok(owner.act(kestrel, "fork", label="monday"))
    listing = f"/campaigns/{campaign}/characters"
    assert len(ok(owner.api("GET", listing))["characters"]) == 2
    ok(undo(owner, kestrel))
    assert len(ok(owner.api("GET", listing))["characters"]) == 1


def test_only_the_gm_brings_back_a_fork_whose_fee_was_undone(owner):
    campaign = owner.campaign("eclipse")
    player = owner.invite(campaign)
    kestrel = player.character(campaign, KESTREL)
    ok(player.act(kestrel, "backup", label="monday"))
    ok(player.act(kestrel, "fork", label="monday"))
    ok(undo(player, kestrel))
    listing = f"/campaigns/{campaign}/characters"
    assert ok(player.api("GET", listing, deleted=True))["characters"] == []
    [fork] = ok(owner.api("GET", listing, deleted=True))["characters"]
    for way in ("restore", "undo"):
        assert player.api("POST", f"/characters/{fork['id']}/{way}").status_code in (403, 404)
    ok(owner.api("POST", f"/characters/{fork['id']}/restore"))


def test_one_action_for_several_reports_each_refusal_and_is_undone_as_one(table):
    third = table.gm.character(table.id)
    for character in (table.ada, third):
        ok(table.gm.act(character, "give_money", amount=10))
    asked = {
        "characters": [table.ada, table.bob, third],
        "action": {"do": "give_money", "amount": -4},
        "each": {third: {"amount": -1}},
    }
    for _ in range(2):
        steps = ok(table.gm.api("POST", f"/campaigns/{table.id}/actions", asked, key="k"))["characters"]
    assert ["refused" in step for step in steps.values()] == [False, True, False]
    assert [money(table.gm, one) for one in asked["characters"]] == [6, 0, 9]
    ok(undo_entry(table.gm, table, table.gm.log(table.id)[0], whole_batch=True))
    assert [money(table.gm, one) for one in asked["characters"]] == [10, 0, 10]


def test_a_preview_stores_nothing(table):
    before = table.gm.log(table.id)
    shown = table.gm.api(
        "POST", f"/characters/{table.ada}/preview", {"do": "set", "path": "wounds", "value": 2}
    )
    assert ok(shown)["sheet"]["wounds"] == 2
    assert (table.gm.sheet(table.ada)["wounds"], table.gm.log(table.id)) == (0, before)


def test_two_edits_of_one_field_never_overwrite_each_other_silently(table):
    base = {"base_revision": ok(table.player.api("GET", f"/characters/{table.ada}"))["revision"]}
    ok(table.gm.act(table.ada, "describe", notes="the GM's"))
    clash = table.player.act(table.ada, "describe", query=base, notes="the player's")
    assert (clash.status_code, clash.json()["code"]) == (409, "server.conflict")
    ok(table.player.act(table.ada, "describe", query=base, name="Ada L."))
    assert table.player.api("PUT", f"/characters/{table.ada}/document", ADA, **base).status_code == 409
    assert table.gm.document(table.ada).items() >= {"name": "Ada L.", "notes": "the GM's"}.items()


@pytest.mark.parametrize(("path", "body"), [("/notes", lambda n: {"text": n}), ("", lambda n: {"name": n})])
def test_notes_and_settings_are_not_overwritten_either(table, owner, path, body):
    url, method = f"/campaigns/{table.id}{path}", "PUT" if path else "PATCH"
    base = ok(table.gm.api("GET", url))["revision"]
    ok(owner.api(method, url, body("first"), base_revision=base))
    assert table.gm.api(method, url, body("second"), base_revision=base).status_code == 409


def test_list_entries_are_told_apart_by_id():
    old = {"implants": [{"id": "eye", "charges": 2}, {"id": "ear"}], "dice": [1]}
    new = {"implants": [{"id": "ear"}, {"id": "eye", "charges": 1}], "dice": [2]}
    assert list(differences(old, new)) == [("implants", "eye", "charges"), ("dice",)]


def test_the_log_filters_and_pages(table):
    for number in range(5):
        ok(table.gm.act(table.ada, "give_money", amount=number + 1))
        ok(table.other.act(table.bob, "roll_dice"))
    whole, paged = table.player.log(table.id, character=table.ada), []
    while page := table.player.log(
        table.id, character=table.ada, limit=2, before=paged[-1]["seq"] if paged else 999
    ):
        paged += page
    assert (paged, len(whole)) == (whole, 6)
    rolls = table.player.log(table.id, rolls_only=True)
    assert [entry["do"] for entry in rolls] == ["roll_dice"] * 5
    assert table.player.log(table.id, member=rolls[0]["member"], kind="action") == rolls


def test_a_sheet_with_its_log_takes_three_queries(table):
    with sqlite_statements() as queries:
        access, record = characters.find(authentication.by_bearer(table.player.token, ""), table.ada)
        assert record.sheet and latest_entries(access, character=table.ada)
    assert len(queries) == 3
    with connection.cursor() as cursor:
        plan = str(cursor.execute("EXPLAIN QUERY PLAN " + queries[-1]).fetchall())
    assert "SCAN" not in plan and "TEMP B-TREE" not in plan, plan
