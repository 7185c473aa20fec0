"""The clock and the GM's requests for rolls, with a laptop and two phones."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.server.pages.test_lost_replies import lose_one_reply
from tests.server.running import ADA, KESTREL, ok

FRIGHTS = {"eclipse": "Fright Check", "phasesix": "Stress test"}
COUNT_TAPS = "addEventListener('click', (event) => event.isTrusted && window.taps++, true); window.taps = 0"


@pytest.fixture(params=sorted(FRIGHTS))
def t(request, server, gm, device):
    """Mira is on her sheet, and Tom on the table's page."""
    ruleset, owner = request.param, server.owner
    options = {"gm_keeps_time": True} | ({"horror": True} if ruleset == "phasesix" else {})
    id = owner.campaign(ruleset, options=options)
    link, url = owner.invite(id).link["url"], f"/campaigns/{id}"
    mira, tom, ids = device().join(link, "Mira"), device().join(link, "Tom"), {}
    members = {one["name"]: one["id"] for one in ok(owner.api("GET", f"{url}/members"))["members"]}
    for player, name in (("Mira", "Ada"), ("Tom", "Bob")):
        ids[name] = owner.character(id, ADA if ruleset == "phasesix" else KESTREL, name=name)
        ok(owner.api("PATCH", f"/characters/{ids[name]}", {"owner": members[player]}))
    for one, path in ((gm, url), (mira, f"/characters/{ids['Ada']}"), (tom, url)):
        one.open(path).page.evaluate(COUNT_TAPS)
    return SimpleNamespace(**locals())


def row(phone):
    return phone.page.locator("[data-roll-request]")


def test_a_fright_check_for_everyone_takes_two_taps_and_one_for_each_player(t):
    t.gm.press(f"Ask: {FRIGHTS[t.ruleset]}")
    t.gm.press("Ask the players", t.gm.dialog)
    for phone in (t.mira, t.tom):
        expect(row(phone)).to_contain_text(FRIGHTS[t.ruleset])
        expect(row(phone).locator(".chance")).to_contain_text("%")
        assert phone.serious_findings() == []
        phone.press("Roll", row(phone))
        expect(row(phone)).to_have_count(0)
        expect(phone.dialog).to_be_hidden()
    expect(t.gm.section("asking")).to_contain_text("2 of 2 answered")
    expect(t.gm.section("asking").locator(".answer")).to_have_count(2)
    assert [one.page.evaluate("taps") for one in (t.gm, t.mira, t.tom)] == [2, 1, 1]
    assert t.gm.serious_findings() == []


def test_own_dice_current_odds_a_secret_and_rolling_for_the_absent(t):
    eclipse, url = t.ruleset == "eclipse", f"{t.url}/roll-requests"
    action = {"do": "roll", "attribute": "per"} if eclipse else {"do": "check", "attribute": "endurance"}
    ok(t.owner.api("POST", url, {"action": action}))
    odds = row(t.mira).locator(".chance")
    before = odds.inner_text()
    t.owner.override(t.ids["Ada"], action["attribute"], 3 if eclipse else 1)
    expect(odds).not_to_have_text(before)
    t.tom.press("Own dice", row(t.tom))
    t.tom.submit(dice="2 3 4")
    expect(t.gm.section("asking").locator(".die")).to_have_text(["2", "3", "4"])
    t.gm.press("Withdraw")
    expect(row(t.mira)).to_have_count(0)

    t.gm.press(f"Ask: {FRIGHTS[t.ruleset]}")
    t.gm.submit(secret=True)
    expect(row(t.mira).get_by_role("button")).to_have_text(["Roll"])
    t.mira.press("Roll", row(t.mira))
    expect(t.mira.page.locator(".toast")).to_contain_text("Only the GM sees")
    expect(row(t.tom)).to_have_count(1)
    t.gm.press("Roll the remaining")
    expect(row(t.tom)).to_have_count(0)
    expect(t.gm.section("asking")).to_contain_text("2 of 2 answered")
    expect(t.mira.page.locator(".die")).to_have_count(3)


def test_the_gm_moves_the_clock_and_grants_a_rest_once(t):
    clock = t.tom.page.locator("#clock")
    expect(clock.get_by_role("button")).to_have_count(0)
    t.gm.press("+1 h")
    expect(clock).to_contain_text("Day 1, 9:00")
    t.gm.press("Pick the start date")
    t.gm.submit(start="1888-08-31", time="22:00")
    t.gm.press("More…")
    t.gm.submit(days=1, minutes=30)
    expect(clock).to_contain_text("Saturday, Sep 1, 1888, 11:30")
    expect(t.mira.log.locator(".game-time").first).to_contain_text("Sep 1, 1888")

    for phone, name in ((t.mira, "Ada"), (t.tom, "Bob")):
        ask = f'/characters/{t.ids[name]}/do?a={{"do":"end_day"}}'
        phone.page.evaluate("url => htmx.ajax('POST', url, {target: '#dialog-body'})", ask)
        expect(phone.page.locator("[data-request]")).to_contain_text("Waiting for the GM")
        expect(phone.log).to_contain_text("Asks the GM: Time to rest")
    t.gm.press("Allow for all 2")
    expect(clock).to_contain_text("Sunday, Sep 2, 1888, 8:00")
    expect(t.mira.page.locator("[data-request]")).to_have_count(0)


def test_the_gm_keeps_the_time_in_a_campaign_made_on_the_pages(gm, server):
    gm.open("/").press("New campaign")
    gm.submit(name="Kept")
    gm.page.wait_for_url("**/campaigns/*")
    id = gm.page.url.rpartition("/")[2]
    assert ok(server.owner.api("GET", f"/campaigns/{id}"))["options"]["gm_keeps_time"] is True


@pytest.mark.parametrize("retry", ["Send again", "Roll"])
def test_trying_a_lost_answer_again_does_not_answer_the_next_request(t, retry):
    action = {"do": "roll", "attribute": "per"} if t.ruleset == "eclipse" else {"do": "stress_test"}
    for secret in False, True:
        ok(t.owner.api("POST", f"{t.url}/roll-requests", {"action": action, "secret": secret}))
    expect(row(t.mira)).to_have_count(2)
    lose_one_reply(t.mira, "**/answer/*")
    t.mira.press("Roll", row(t.mira))
    expect(row(t.mira)).to_have_count(1)
    again = t.mira.page.locator("#toasts, [data-roll-request]").get_by_role("button", name=retry)
    again.press("Enter")
    expect(t.mira.page.locator("#toasts")).not_to_contain_text("No answer")
    assert [one["do"] for one in t.owner.log(t.id)].count(action["do"]) == 1
