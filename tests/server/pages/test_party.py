"""Giving, looting, splitting and handouts, on a GM's laptop and on phones."""

from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.server.running import ADA, KESTREL, ok

ROPE = {
    "phasesix": {"money": 100, "items": [{"name": "Rope", "count": 3}]},
    "eclipse": {"credits": 100, "equipment": [{"name": "Rope", "quantity": 3}]},
}
BOOTY = {
    "phasesix": {"money": 11, "items": [{"name": "Ring", "count": 2}, {"name": "Bag"}]},
    "eclipse": {"credits": 11, "equipment": [{"name": "Bag", "children": [{"name": "Ring", "quantity": 2}]}]},
}


@pytest.fixture(params=ROPE)
def scene(request, server, gm, device):
    """Mira plays Ada and Tom plays Bob, each with their sheet open. A revealed Ghoul lies dead."""
    ruleset, owner = request.param, server.owner
    id, base = owner.campaign(ruleset), ADA if ruleset == "phasesix" else KESTREL
    link, phones, ids = owner.invite(id).link["url"], [], []
    for player, name in (("Mira", "Ada"), ("Tom", "Bob")):
        phones.append(device().join(link, player))
        members = ok(owner.api("GET", f"/campaigns/{id}/members"))["members"]
        ids.append(owner.character(id, base, name=name, **ROPE[ruleset]))
        member = next(one["id"] for one in members if one["name"] == player)
        ok(owner.api("PATCH", f"/characters/{ids[-1]}", {"owner": member}))
        phones[-1].open(f"/characters/{ids[-1]}")
    ghoul = owner.character(id, base, npc=True, name="Ghoul", **BOOTY[ruleset])
    ok(owner.api("PATCH", f"/characters/{ghoul}", {"hidden": False}))
    ok(owner.act(ghoul, "die") if ruleset == "eclipse" else owner.act(ghoul, "set", path="dying", value=6))
    gm.open(f"/campaigns/{id}")
    return SimpleNamespace(id=id, mira=phones[0], tom=phones[1], ada=ids[0], bob=ids[1], ghoul=ghoul)


def gear(phone):
    phone.tab("gear")
    return phone.page.locator("[data-panel=gear]")


def test_a_player_gives_money_and_part_of_a_stack(scene):
    mira, tom = scene.mira, scene.tom
    mira.press("Give to someone", gear(mira))
    assert mira.dialog.locator("[name=item], [name=quantity]").count() == 0
    expect(mira.dialog.locator("[name=to] option")).to_have_text(["Bob", "Ghoul"])
    mira.submit(money="12,50")
    expect(tom.page.locator("#toasts")).to_contain_text("Ada gives Bob")
    expect(gear(tom)).to_contain_text("112.50")
    gear(mira).locator("li", has_text="Rope").locator("[data-open*='/row?']").click()
    expect(mira.dialog).to_be_visible()
    mira.press("Give")
    assert mira.dialog.locator("[name=money]").count() == 0
    mira.submit(to=scene.bob, quantity=2)
    expect(gear(tom).locator("li", has_text="Rope")).to_contain_text("5")


def test_the_gm_hands_loot_out_in_one_dialog_and_splits_the_money(scene, gm):
    gm.press("Loot the fallen")
    gm.dialog.get_by_label("Ring: To").select_option(label="Bob")
    gm.dialog.get_by_label("Ring: How many").fill("3")
    gm.dialog.get_by_label("Money: 11: To").select_option(label="leave it")
    gm.submit(rest=scene.ada)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("only 2 × Ring")
    assert gm.serious_findings() == []
    gm.dialog.get_by_label("Ring: How many").fill("")
    gm.submit()
    expect(gear(scene.tom)).to_contain_text("Ring")
    expect(gear(scene.mira)).to_contain_text("Bag")
    expect(gear(scene.mira)).not_to_contain_text("Ring")
    gm.press("Split money")
    gm.submit(money=10)
    expect(scene.tom.page.locator("#toasts")).to_contain_text("110")
    expect(scene.mira.section("money")).to_contain_text("111")
    expect(scene.tom.section("money")).to_contain_text("110")
    gm.press("Undo", gm.log)
    for phone in (scene.mira, scene.tom):
        expect(phone.section("money")).to_contain_text("100")


def test_a_player_takes_from_what_the_gm_opens(scene, gm):
    mira = scene.mira
    gm.press("Loot the fallen")
    gm.submit(open=True)
    mira.press("Open for looting")
    assert mira.serious_findings() == []
    mira.submit(rest=scene.ada)
    expect(gear(mira)).to_contain_text("Ring")
    expect(mira.section("money")).to_contain_text("111")
    expect(scene.tom.page.locator("#handed")).to_be_hidden()


def test_a_handout_arrives_live_is_kept_and_can_be_taken_back(scene, gm):
    mira, tom = scene.mira, scene.tom
    Image.new("RGB", (2000, 1200), "teal").save(picture := BytesIO(), "PNG")
    gm.press("Send a handout")
    expect(gm.dialog.get_by_label("Everyone")).to_be_checked()
    gm.dialog.get_by_label("Bob").check()
    expect(gm.dialog.get_by_label("Everyone")).not_to_be_checked()
    file = {"name": "map.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    gm.dialog.locator("[name=file]").set_input_files(file)
    gm.submit(title="The map", text="Under <the> pier", to=[])
    expect(gm.dialog.get_by_role("alert")).to_contain_text("choose at least one")
    gm.close()
    gm.press("Send a handout")
    gm.submit()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("choose at least one")
    gm.submit(to=["Ada"])
    mira.press("1 new from the GM")
    expect(mira.dialog).to_contain_text("Under <the> pier")
    expect(mira.dialog.locator("img")).to_have_js_property("naturalWidth", 1600)
    assert mira.serious_findings() == []
    mira.close()
    expect(mira.page.locator("#handed")).to_have_text("Handouts and whispers (1)")

    gm.press("Send a handout")
    expect(gm.dialog.locator("[name=file]")).to_have_value("")
    gm.close()
    gm.press("Whisper")
    gm.submit(to=["Everyone"], text="It is behind you.")
    expect(tom.page.locator("#handed")).to_contain_text("It is behind you.")
    assert "The map" not in tom.page.content()
    mira.open(f"/campaigns/{scene.id}").press("1 new from the GM")
    expect(mira.dialog.locator("article")).to_have_count(2)
    mira.close()

    gm.press("Sent so far")
    gm.press("Take back", gm.dialog.locator("article", has_text="For Ada"))
    expect(mira.page.locator("#handed")).to_have_text("Handouts and whispers (1)")
    expect(mira.log).not_to_contain_text("The map")


@pytest.mark.parametrize(("answer", "told"), [("Allow", "The GM allows it"), ("Decline", "The GM declines")])
def test_a_player_asks_to_loot_one_of_the_fallen_and_is_told_the_answer(scene, gm, answer, told):
    mira = scene.mira
    mira.press("Loot", gear(mira))
    expect(mira.dialog.locator("[name=body] option")).to_have_text(["Ghoul"])
    mira.submit()
    gm.press(answer)
    expect(mira.page.locator("#toasts")).to_contain_text(told)
    expect(scene.tom.log).to_contain_text(told)
    assert scene.tom.page.locator("#toasts").inner_text() == ""


def test_a_dead_player_keeps_their_things_unless_the_gm_hands_them_out(server, scene, gm):
    eclipse = server.owner.document(scene.bob)["ruleset"] == "eclipse"
    ok(
        server.owner.act(scene.bob, "die")
        if eclipse
        else server.owner.act(scene.bob, "set", path="dying", value=6)
    )
    gm.press("Loot the fallen")
    expect(gm.dialog.locator("legend")).to_have_text(["Ghoul", "Bob"])
    gm.submit(rest=scene.ada)
    assert server.owner.document(scene.ada)["credits" if eclipse else "money"] == 111
