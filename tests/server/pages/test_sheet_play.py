"""What a sheet leads with, on a phone: usual rolls, implants, the search and the queue."""

import re

import pytest
from playwright.sync_api import expect

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from tests.server.pages.phone import Phone
from tests.server.pages.test_lost_replies import lose_one_reply
from tests.server.running import KESTREL, ok

READY = {"phasesix": "barnaby", "eclipse": "juno"}
ROLL = {"phasesix": "check", "eclipse": "roll"}
BLOWS = {
    "phasesix": {"attacks": [{"attacker": name, "hits": 1, "melee": True} for name in ("Ann", "Ben", "Cid")]},
    "eclipse": {"blows": [{"attacker": name, "weapon": "Knife"} for name in ("Ann", "Ben", "Cid")]},
}
_LAMPS = [{"id": "lamp", "name": "Lamp", "activation": "active"}]
LAMP = {
    "phasesix": {"implants": _LAMPS},
    "eclipse": {"morphs": [KESTREL["morphs"][0] | {"implants": _LAMPS}], "sleeved": "splicer"},
}


@pytest.fixture(params=READY)
def ruleset(request):
    return request.param


@pytest.fixture
def seat(server, device, ruleset):
    def make(locale="en-GB", **changes):
        campaign = server.owner.campaign(ruleset)
        document = to_document(ready_characters()[READY[ruleset]]) | {"creating": False}
        phone = Phone(
            device(locale=locale),
            server.owner,
            campaign,
            server.owner.character(campaign, document, **changes),
        )
        phone.done = lambda do: [one for one in server.owner.log(campaign) if one["do"] == do]
        phone.usual = phone.page.locator("[data-usual] [data-post]")
        return phone

    return make


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_a_usual_skill_takes_one_tap_and_no_scroll(seat, ruleset, locale):
    phone = seat(locale)
    labels = phone.usual.all_inner_texts()
    assert len(labels) == 6
    assert all("%" in label for label in labels)
    phone.tap(phone.usual.last)
    expect(phone.tray.locator(".die").first).to_be_in_viewport()
    assert (phone.taps, len(phone.done(ROLL[ruleset]))) == (1, 1)
    # The result needs no dismissing, and has moved nothing.
    phone.tap(phone.usual.first)
    assert (len(phone.done(ROLL[ruleset])), phone.usual.all_inner_texts()) == (2, labels)
    assert phone.device.serious_findings() == []


def test_an_implant_takes_one_tap_either_way(server, seat):
    phone = seat()
    switch = phone.page.locator("[data-switches] [data-post]").first
    phone.tap(switch)
    assert (phone.taps, len(phone.done("activate"))) == (1, 1)

    phone = seat(**LAMP[server.owner.document(phone.id)["ruleset"]])
    switch = phone.page.locator("[data-switches] [data-post]", has_text="Lamp")
    for do, offer in (("activate", "Switch off"), ("deactivate", "Switch on")):
        phone.tap(switch)
        expect(switch).to_contain_text(offer)
        assert len(phone.done(do)) == 1


def test_own_dice_and_the_breakdown_are_one_tap_away(seat, ruleset):
    phone = seat()
    phone.page.locator("[data-usual] .options").first.click()
    expect(phone.device.dialog.locator(".why").first).to_be_visible()
    phone.device.submit(**({"dice": "1 1 2", "modifier": -2} if ruleset == "eclipse" else {"dice": "1 " * 7}))
    expect(phone.device.dialog).to_contain_text("4 against 14" if ruleset == "eclipse" else "7 dice")


def test_a_double_tap_and_a_lost_reply_roll_once(seat, ruleset):
    phone = seat()
    phone.usual.first.dblclick()
    expect(phone.tray).to_be_visible()
    phone.device.settle()
    assert len(phone.done(ROLL[ruleset])) == 1
    lose_one_reply(phone.device, "**/do?*")
    phone.usual.last.click()
    expect(phone.page.locator("#toasts")).to_contain_text("No answer")
    phone.reload()
    phone.tap(phone.usual.last)
    expect(phone.tray).to_contain_text("already gone through")
    assert len(phone.done(ROLL[ruleset])) == 2


@pytest.mark.parametrize("ruleset", ["phasesix"])
def test_luck_is_at_hand_after_a_failure(server, seat):
    phone = seat()
    server.owner.override(phone.id, "minimum_roll", 29)
    expect(phone.usual.last).to_contain_text("<0.1")
    phone.tap(phone.usual.last)
    phone.tap(phone.tray.get_by_role("button", name=re.compile("^Add a bonus die")))
    expect(phone.tray).to_contain_text("adds")
    assert len(phone.done("add_dice")) == 1


def test_the_search_finds_rolls_and_actions_which_are_grouped(seat, ruleset):
    phone = seat()
    dialog = phone.device.dialog
    phone.device.press("Find a roll or an action")
    expect(dialog.locator("[data-group]:visible", has_text="Rest and time")).to_contain_text("Downtime")
    expect(dialog).not_to_contain_text(re.compile("Start a fight|End the fight|Next turn|Start the turn"))
    phone.page.keyboard.type("xyzzy")
    expect(dialog.locator("[data-nothing]")).to_be_visible()
    dialog.locator("[data-filter]").fill("END the DAY")
    expect(dialog.locator("[data-group] button:visible")).to_have_text(["End the day"])
    # Juno has not learned it.
    dialog.locator("[data-filter]").fill("swim" if ruleset == "eclipse" else "acrob")
    expect(found := dialog.locator("[data-post]:visible")).to_contain_text("%")
    assert phone.device.serious_findings() == []
    found.click()
    expect(phone.tray).to_contain_text("Swimming" if ruleset == "eclipse" else "Acrobatics")
    expect(dialog).to_be_hidden()


def test_what_waits_is_one_queue(server, seat, ruleset):
    phone = seat(**BLOWS[ruleset])
    shown = phone.queue.locator(".pending:visible")
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text(re.compile(r"Ann.*Dodge.*%.*Parry.*%.*(retreating|Behind cover)", re.S))
    assert phone.queue.bounding_box()["height"] < 0.3 * phone.page.viewport_size["height"]
    expect(phone.queue.locator("summary")).to_have_text("Also waiting 2")
    phone.queue.locator("summary").click()
    expect(shown).to_have_count(3)
    assert phone.device.serious_findings() == []
    phone.queue.locator("summary").click()
    ok(server.owner.act(phone.id, "waive_attack"))
    expect(shown).to_contain_text("Ben")
    phone.tap(shown.get_by_role("button", name=re.compile("^Dodge")).first)
    expect(phone.tray).to_contain_text("Dodge")
    assert len(phone.done("defend")) == 1
    expect(shown).to_contain_text("Cid")


def test_a_card_on_the_table_has_the_same_queue(seat, ruleset):
    phone = seat(**BLOWS[ruleset])
    phone.device.follow("The Table")
    expect(shown := phone.page.locator(".card .pending:visible")).to_have_count(1)
    assert shown.locator("p").first.bounding_box()["y"] < shown.locator("button").first.bounding_box()["y"]


@pytest.mark.parametrize("ruleset", ["eclipse"])
def test_a_condition_is_no_alarm_and_a_debt_does_not_hide_an_attack(server, seat):
    phone = seat(
        morphs=[KESTREL["morphs"][0] | {"conditions": [{"kind": "knocked_down"}]}], sleeved="splicer"
    )
    expect(phone.page.locator(".lasting")).to_contain_text(re.compile("Knocked down", re.I))
    expect(phone.queue).to_be_hidden()
    ok(server.owner.act(phone.id, "set", path="ego.owed_points", value=5))
    expect(shown := phone.queue.locator(".pending:visible")).to_contain_text("disadvantages")
    ok(server.owner.act(phone.id, "set", path="blows", value=BLOWS["eclipse"]["blows"][:1]))
    expect(shown).to_contain_text("Ann")
