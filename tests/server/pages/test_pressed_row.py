"""The row pressed is the row acted on, and rows can be told apart."""

import pytest

from tests.server.pages.visitor import Visitor, button, buttons, fields, words
from tests.server.running import ADA, KESTREL, ok

BLOWS = [{"attacker": name, "weapon": "Knife"} for name in ("Ann", "Ben", "Cid")]
HITS = [{"attacker": name, "hits": 1, "melee": True} for name in ("Ann", "Ben", "Cid")]
MORPH = KESTREL["morphs"][0]


@pytest.fixture
def sheet(owner):
    def make(base, **changes):
        campaign = owner.campaign(base["ruleset"])
        visitor = Visitor(owner)
        visitor.campaign, visitor.id = campaign, owner.character(campaign, base, **changes)
        visitor.open(f"/characters/{visitor.id}")
        return visitor

    return make


@pytest.mark.parametrize("label", ["Dodge", "Take", "Waive"])
@pytest.mark.parametrize(("base", "key", "attacks"), [(KESTREL, "blows", BLOWS), (ADA, "attacks", HITS)])
def test_the_second_attack_is_answered(owner, sheet, base, key, attacks, label):
    gm = sheet(base, **{key: attacks})
    row = gm.waiting()[1]
    dialog = gm.form_of(buttons(row)[-1] if label == "Waive" else button(row, label))
    assert "Ben" in words(dialog.html.select_one("[data-pressed]"))
    assert words(dialog.html.select_one("#dialog-title")) != "None"
    assert gm.submit(dialog).status == 200
    assert [one["attacker"] for one in owner.document(gm.id)[key]] == ["Ann", "Cid"]


@pytest.mark.parametrize(("base", "key", "attacks"), [(KESTREL, "blows", BLOWS), (ADA, "attacks", HITS)])
def test_a_row_is_found_after_it_has_moved_and_refused_once_it_has_gone(owner, sheet, base, key, attacks):
    gm = sheet(base, **{key: attacks})
    first, second = (gm.form_of(button(row, "Take")) for row in gm.waiting()[:2])
    ok(owner.act(gm.id, "waive_attack"))
    assert "in the meantime" in gm.submit(first).reason
    assert gm.submit(second).status == 200
    assert [one["attacker"] for one in owner.document(gm.id)[key]] == ["Cid"]


@pytest.mark.parametrize(("base", "key", "attacks"), [(KESTREL, "blows", BLOWS), (ADA, "attacks", HITS)])
def test_one_tap_answers_its_own_row_once(owner, sheet, base, key, attacks):
    gm = sheet(base, **{key: attacks})
    take = button(gm.waiting()[1], "Take")
    assert gm.press(take).status == 200
    assert "in the meantime" in gm.press(take).reason
    assert [one["attacker"] for one in owner.document(gm.id)[key]] == ["Ann", "Cid"]


def test_two_people_who_answer_one_of_two_equal_attacks_answer_one(owner, sheet):
    gm = sheet(KESTREL, blows=[BLOWS[0]] * 2)
    assert words(gm.waiting()[1].b) == f"No. 2: {words(gm.waiting()[0].b)}"
    dialogs = [gm.form_of(button(gm.waiting()[0], "Take")) for _ in "ab"]
    assert [gm.submit(dialog).status for dialog in dialogs] == [200, 409]


@pytest.mark.parametrize("which", [0, 1])
def test_the_second_health_check_and_fright_result(owner, sheet, which):
    checks = [{"kind": "death"}, {"kind": "knockdown"}]
    gm = sheet(KESTREL, morphs=[MORPH | {"checks": checks}], ego={"frights": [{"total": 13}, {"total": 23}]})
    rows = gm.waiting()
    assert gm.do(buttons(rows[1])[-which], **({} if which else {"dice": "2 2 2"})).status == 200
    assert gm.do(buttons(rows[3])[which]).status == 200
    left = owner.document(gm.id)
    assert (left["morphs"][0]["checks"], left["ego"]["frights"]) == (checks[:1], [{"total": 13}])


def test_a_reroll_is_for_the_roll_that_it_stood_beside(owner, sheet):
    gm = sheet(ADA, figures={"rerolls": 2})
    ok(owner.act(gm.id, "start_fight", dice=[3, 1]))
    ok(owner.act(gm.id, "check", attribute="endurance", dice=[1, 2, 3]))
    dialog = gm.form_of(button(gm.open(gm.path).select_one("[data-section=last_roll]"), "Reroll"))
    ok(owner.act(gm.id, "check", attribute="resistance", dice=[1, 2]))
    assert "in the meantime" in gm.submit(dialog).reason


def test_things_of_one_name_are_numbered_and_each_is_sold_by_its_own_button(owner, sheet):
    knives = [{"name": "Knife", "price": price} for price in (10, 20)]
    gm = sheet(KESTREL, equipment=knives, morphs=[MORPH | {"equipment": [{"name": "Knife", "price": 40}]}])
    rows = gm.page.select("[data-section=gear] li")
    assert [words(row.span) for row in rows] == ["Knife", "Knife (2)"]
    for row in (rows[1], gm.page.select_one("[data-section=body_gear] li")):
        assert gm.do(buttons(gm.press(buttons(row)[0]).html)[-1]).status == 200
    left = owner.document(gm.id)
    assert (left["credits"], [one["price"] for one in left["equipment"]]) == (20030, [10])


def test_a_skill_that_is_there_twice_is_rolled_and_trained_by_its_own_row(owner, sheet):
    skills = [{"name": "Stealth", "points": points} for points in (8, 1)]
    gm = sheet(KESTREL, ego={"skills": skills, "unspent_points": 5})
    row = gm.page.select("[data-section=skills] li")[1]
    assert "against 10" in gm.do(buttons(row)[0], dice="3 3 3").text
    assert gm.do(buttons(gm.press(buttons(row)[0]).html)[0]).status == 200
    assert [one["points"] for one in owner.document(gm.id)["ego"]["skills"]] == [8, 2]


def test_a_choice_keeps_the_number_that_its_row_has(sheet):
    lamps = [{"id": id, "name": "Lamp", "activation": "active"} for id in "ab"]
    gm = sheet(ADA, implants=[lamps[0] | {"state": "running"}, lamps[1]])
    dialog = gm.send("GET", f'{gm.path}/do?a={{"do":"activate"}}')
    assert [words(one) for one in dialog.html.select("[name=implant] option")] == ["Lamp (2)"]


def test_namesakes_are_told_apart_in_cards_forms_attacks_and_the_log(table):
    hidden, *ghouls = (table.gm.character(table.id, name="Ghoul", npc=True) for _ in range(3))
    for ghoul in ghouls:
        ok(table.gm.api("PATCH", f"/characters/{ghoul}", {"hidden": False}))
    ok(table.gm.act(ghouls[1], "attack", target=table.ada, dice=[5]))
    player = Visitor(table.player)
    names = [words(card.h3) for card in player.open(f"/campaigns/{table.id}").select(".grid .card")]
    assert names == ["Ada", "Bob", "Ghoul NPC", "Ghoul (2) NPC"]
    assert words(player.page.select_one("#log b")) == "Ghoul (2)"
    player.open(f"/characters/{table.ada}")
    assert "Ghoul (2)" in words(player.waiting()[0])
    dialog = player.send("GET", f'{player.path}/do?a={{"do":"attack"}}')
    offered = [words(one) for one in dialog.html.select("[name=target] option")]
    assert [name for name in offered if name.startswith("Ghoul")] == ["Ghoul", "Ghoul (2)"]
    card = ok(table.gm.api("GET", f"/characters/{hidden}"))
    assert (card["name"], card["label"], table.gm.sheet(ghouls[1])["name"]) == ("Ghoul", "Ghoul (3)", "Ghoul")


def test_a_number_that_players_have_seen_stays_with_its_character(table):
    first, second = (table.gm.character(table.id, name="Ghoul", npc=True) for _ in "ab")

    def label_after(ghoul, hidden):
        ok(table.gm.api("PATCH", f"/characters/{ghoul}", {"hidden": hidden}))
        cards = ok(table.player.api("GET", f"/campaigns/{table.id}/characters"))["characters"]
        return {card["id"]: card["label"] for card in cards if card["npc"]}

    assert label_after(second, False) == {second: "Ghoul"}
    assert table.gm.log(table.id)[0]["events"][0]["text"] == "Ghoul appears."
    assert label_after(first, False) == {second: "Ghoul", first: "Ghoul (2)"}
    assert label_after(second, True) == {first: "Ghoul (2)"}
    assert "Ghoul (2)" in ok(table.gm.act(first, "start_fight"))["events"][0]["text"]
    assert table.gm.document(first)["name"] == "Ghoul"


@pytest.mark.parametrize("first", [[1, 1], [5, 1]])
@pytest.mark.parametrize("way", ["page", "bare", "patient", "name"])
def test_a_bonus_die_on_first_aid_for_somebody_else(table, way, first):
    medic = table.player.character(table.id, name="Doc", figures={"bonus_dice": 1}, skills={"first_aid": 1})
    ok(table.gm.act(table.bob, "change_health", wounds=5))
    ok(table.player.act(medic, "first_aid", patient=table.bob, dice=first))
    if way == "page":
        player = Visitor(table.player)
        last_roll = player.open(f"/characters/{medic}").select_one("[data-section=last_roll]")
        dialog = player.form_of(buttons(last_roll)[0])
        assert "patient" not in fields(dialog.form)
        assert player.submit(dialog, dice="17").status == 200
    else:
        named = {"bare": {}, "patient": {"patient": table.bob}, "name": {"patient": "Bob"}}[way]
        ok(table.player.act(medic, "add_dice", dice=[17], **named))
    assert table.gm.sheet(table.bob)["wounds"] == 3


@pytest.mark.parametrize(
    ("do", "asks"), [("set_attribute", False), ("new_gear", False), ("give_points", False), ("roll", True)]
)
def test_only_forms_that_can_roll_ask_for_dice(sheet, do, asks):
    gm = sheet(KESTREL)
    assert ("dice" in fields(gm.send("GET", f'{gm.path}/do?a={{"do":"{do}"}}').form)) == asks
    together = gm.send("GET", f'/campaigns/{gm.campaign}/together?a={{"do":"{do}"}}')
    assert (gm.id in fields(together.form)) == asks


def test_a_condition_that_has_ended_meanwhile_is_named_in_words(owner, sheet):
    gm = sheet(KESTREL, morphs=[{**MORPH, "conditions": [{"kind": "knocked_down", "recovery": "ht"}]}])
    recover = button(gm.waiting()[0], "Recover")
    ok(owner.act(gm.id, "end_condition", condition="knocked_down"))
    told = gm.form_of(recover).text
    assert "does not apply to Kestrel now" in told and "knocked_down" not in told


def test_the_dialog_after_a_death_tells_of_the_stack_once(sheet):
    gm = sheet(KESTREL)
    died = gm.submit(gm.send("GET", f'/characters/{gm.id}/do?a={{"do":"die"}}'))
    died.html.select_one("template[data-live]").decompose()
    assert words(died.html).count("waits in the dead morph's stack") == 1
