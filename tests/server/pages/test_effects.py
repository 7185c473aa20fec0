"""A player adds an effect on a phone, and watches it run out by the table's clock."""

import pytest
from playwright.sync_api import expect

from tests.server.running import ADA, KESTREL, ok


@pytest.mark.parametrize(
    ("base", "figure"), [(ADA, "Strength"), (KESTREL, "ST")], ids=["phasesix", "eclipse"]
)
def test_an_effect_shows_its_time_left_and_ends(server, gm, device, base, figure):
    owner = server.owner
    id = owner.campaign(base["ruleset"])
    phone, character = device().join(owner.invite(id).link["url"], "Mira"), owner.character(id, base)
    members = ok(owner.api("GET", f"/campaigns/{id}/members"))["members"]
    mira = next(one["id"] for one in members if one["name"] == "Mira")
    ok(owner.api("PATCH", f"/characters/{character}", {"owner": mira}))
    effects = phone.open(f"/characters/{character}").section("effects")

    for name, minutes in (("Stim", 90), ("<b>Tea</b>", 500)):
        phone.press("Add an effect", effects)
        phone.dialog.locator('[name="modifiers:key"]').first.fill(figure)
        phone.dialog.locator('[name="modifiers:amount"]').first.fill("+2")
        assert phone.serious_findings() == []
        phone.submit(name=name, minutes=minutes)
        phone.close()
    expect(phone.row("effects", "Stim")).to_contain_text(f"{figure} +2")
    ok(owner.api("POST", f"/campaigns/{id}/clock", {"minutes": 60}))
    expect(phone.page.locator("[data-effects]")).to_contain_text("Stim · 30 minutes")
    expect(gm.open(f"/campaigns/{id}").page.locator(".party")).to_contain_text("Stim · 30 minutes")
    expect(gm.page.locator(".tools h3:has(+ * [data-open*=add_effect])")).to_have_text("Time and effects")
    phone.press("End", phone.row("effects", "<b>Tea</b>"))
    expect(effects).not_to_contain_text("Tea")
    ok(owner.act(character, "add_effect", name="Curse", minutes=30))
    phone.press("End", phone.row("effects", "Curse"))
    expect(phone.page.get_by_role("status").filter(has_text="GM").first).to_be_visible()
    assert len(ok(owner.api("GET", f"/campaigns/{id}/requests"))["requests"]) == 1
    expect(effects).to_contain_text("Curse")
    ok(owner.api("POST", f"/campaigns/{id}/clock", {"minutes": 30}))
    expect(effects).not_to_contain_text("Stim")
    assert owner.sheet(character)["effects"] == []
