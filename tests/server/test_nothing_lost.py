"""Nothing earned is lost, and a step for several characters is one step."""

import pytest

import resleeve
from tests.server.running import ADA, KESTREL, ok


def creating():
    kestrel = resleeve.Character(KESTREL | {"creating": True})
    kestrel.act("set_attribute", attribute="iq", level=20)
    kestrel.act("backup", label="early")
    return kestrel


def test_a_backup_from_creation_has_the_points_that_were_left():
    kestrel = creating()
    assert kestrel.act("fork", label="early").created[0].sheet["points_left"] == 50
    kestrel.act("set_attribute", attribute="will", level=12)
    assert kestrel.act("finish_creation").sheet["points_left"] == 40
    sheet = kestrel.act("restore", label="early").sheet
    assert (sheet["points"], sheet["points_left"]) == (100, 50)


def test_a_backup_over_the_budget_is_no_way_around_it():
    kestrel = creating()
    kestrel.act("set_attribute", attribute="iq", level=27)
    kestrel.act("backup", label="greedy")
    kestrel.act("set_attribute", attribute="iq", level=20)
    kestrel.act("finish_creation")
    assert kestrel.act("restore", label="greedy").sheet["points_left"] == -20


def test_creation_does_not_finish_without_a_lineage(table):
    blank = table.player.character(table.id, creating=True)
    for who in (table.player, table.gm):
        assert "lineage" in who.act(blank, "finish_creation").json()["refused"]
    assert "No lineage" in table.player.get(f"/characters/{blank}/build?step=review").text
    ok(table.player.act(blank, "set_lineage", lineage="human"))
    ok(table.player.act(blank, "finish_creation"))
    with pytest.warns(UserWarning, match="lineage"):
        resleeve.Character(ADA | {"creating": True}).act("finish_creation")


def pay_both(table, amount, key=None):
    step = {"characters": [table.ada, table.bob], "action": {"do": "give_money", "amount": amount}}
    return ok(table.gm.api("POST", f"/campaigns/{table.id}/actions", step, key))


def money(table):
    return [table.gm.sheet(id)["money"] for id in (table.ada, table.bob)]


@pytest.mark.parametrize("prefix", ["/api/v1", ""])
@pytest.mark.parametrize("way", ["sheet", "log"])
def test_a_step_for_several_is_undone_as_one(table, way, prefix):
    pay_both(table, 5)
    seq = table.gm.log(table.id)[1]["seq"]
    of_entry = f"/campaigns/{table.id}/" + (f"log/{seq}/undo" if prefix else f"undo/{seq}")
    table.gm.post(
        prefix + (f"/characters/{table.ada}/undo" if way == "sheet" else of_entry)
    ).raise_for_status()
    assert money(table) == [0, 0]


def test_a_step_is_undone_for_all_or_for_none_unless_a_program_asks_for_one(table):
    pay_both(table, 5)
    seq = table.gm.log(table.id)[1]["seq"]
    ok(table.other.act(table.bob, "give_money", amount=-1))
    assert "Bob" in table.gm.api("POST", f"/characters/{table.ada}/undo").json()["refused"]
    assert money(table) == [5, 4]
    ok(table.gm.api("POST", f"/campaigns/{table.id}/log/{seq}/undo", whole_batch=False))
    assert money(table) == [0, 4]


def test_a_repeated_step_does_not_catch_up_on_who_was_refused(table):
    ok(table.gm.act(table.ada, "give_money", amount=5))
    pay_both(table, -5, "k")
    ok(table.gm.act(table.bob, "give_money", amount=5))
    pay_both(table, -5, "k")
    assert money(table) == [0, 5]


def test_a_campaign_whose_form_is_sent_twice_is_started_once(owner):
    form = {"name": "Twice", "openness": "sheet", "key": "the-forms-key"}
    assert len({owner.post("/new/phasesix", data=form).headers["Location"] for _ in "ab"}) == 1


def test_a_seed_that_is_no_number_is_bad_input():
    with pytest.raises(resleeve.InputError, match="seed"):
        resleeve.Character(ADA, seed=[1])
