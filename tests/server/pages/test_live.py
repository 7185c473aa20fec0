"""Several devices at one table."""

import pytest
from playwright.sync_api import expect

from tests.server.running import KESTREL, ok, wait_for

LAMP = {"id": "lamp", "name": "Lamp", "activation": "active", "state": "running", "charges": 2}


@pytest.fixture
def seated(server, device):
    """A player's phone on the sheet of their character."""
    campaign = server.owner.campaign()
    character = server.owner.character(campaign, implants=[LAMP], money=100)
    phone = device(has_touch=True).join(server.owner.invite(campaign).link["url"], "Mira")
    [member] = ok(server.owner.api("GET", f"/campaigns/{campaign}/members"))["members"]
    server.owner.post(f"/characters/{character}/hand-over", data={"to": member["id"]}).raise_for_status()
    phone.campaign, phone.character, phone.member = campaign, character, member["id"]
    return phone.open(f"/characters/{character}")


def write_notes(device, text):
    device.press("More")
    device.press("Name and notes")
    device.fill(notes=text)


def health(device):
    return device.page.locator("#sheet-top .tile", has_text="Health")


def test_a_change_arrives_without_losing_the_tab_or_what_is_being_typed(server, seated):
    seated.tab("body")
    write_notes(seated, "Half a sent")
    ok(server.owner.act(seated.character, "change_health", wounds=3))
    expect(health(seated)).to_contain_text("7/10")
    seated.page.keyboard.type("ence")
    seated.submit()
    assert server.owner.document(seated.character)["notes"] == "Half a sentence"
    expect(seated.section("implants")).to_be_visible()


def test_a_phone_that_lost_its_connection_catches_up(server, seated):
    seated.context.set_offline(True)
    expect(seated.page.locator("#offline")).to_be_visible()
    ok(server.owner.act(seated.character, "change_health", wounds=4))
    ok(server.owner.act(seated.character, "describe", name="Adele"))
    seated.context.set_offline(False)
    expect(health(seated)).to_contain_text("6/10")
    expect(seated.log).to_contain_text("Ada is now called Adele")
    expect(seated.page.locator("#offline")).to_be_hidden()


def test_the_open_sheet_of_a_fork_says_that_it_was_undone(server, gm):
    campaign = server.owner.campaign("eclipse")
    kestrel = server.owner.character(campaign, KESTREL)
    ok(server.owner.act(kestrel, "backup", label="monday"))
    ok(server.owner.act(kestrel, "fork", label="monday"))
    listed = ok(server.owner.api("GET", f"/campaigns/{campaign}/characters"))["characters"]
    [fork] = (one["id"] for one in listed if one["id"] != kestrel)
    gm.open(f"/characters/{fork}")
    ok(server.owner.api("POST", f"/characters/{kestrel}/undo"))
    expect(gm.page.locator("main")).to_contain_text("has been deleted")


def test_the_newest_backups_say_where_the_older_ones_are(server, gm):
    kestrel = server.owner.character(server.owner.campaign("eclipse"), KESTREL)
    gm.open(f"/characters/{kestrel}")
    for number in range(12):
        ok(server.owner.act(kestrel, "backup", label=f"Day {number}"))
    expect(gm.section("backups")).to_contain_text("The Story tab has 2 more.")
    gm.tab("story")
    expect(gm.section("older_backups").locator("b")).to_have_text(["Day 1", "Day 0"])


SHEET = """() => [...document.querySelectorAll("[data-state]")].map((region) => region.innerHTML)"""


def fetches(device):
    found = []
    device.page.on("request", lambda request: "x-refetch" in request.headers and found.append(request.url))
    return found


def test_a_sheet_that_followed_play_is_the_sheet_as_it_loads(server, seated):
    refetched = fetches(seated)
    seated.press("Endurance")
    seated.submit()
    seated.close()
    for do, arguments in (
        ("give_money", {"amount": 5}),
        ("set_condition", {"condition": "shocked", "level": 2}),
        ("deactivate", {"implant": "lamp"}),
        ("set_condition", {"condition": "shocked", "level": 0}),
        ("change_health", {"wounds": 3}),
    ):
        ok(server.owner.act(seated.character, do, **arguments))
    expect(health(seated)).to_contain_text("7/10")
    followed = seated.page.evaluate(SHEET)
    assert refetched == []
    seated.page.reload()
    assert followed == seated.page.evaluate(SHEET)


def test_a_sheet_that_missed_a_change_fetches_itself_again(server, seated):
    refetched = fetches(seated)
    seated.page.evaluate("""document.getElementById("sheet-top").dataset.state = "another" """)
    ok(server.owner.act(seated.character, "change_health", wounds=3))
    expect(health(seated)).to_contain_text("7/10")
    assert len(refetched) == 1


def rolls(server, seated):
    return len(server.owner.log(seated.campaign, rolls_only=True))


def test_a_double_tap_acts_once_and_leaves_the_result_on_show(server, seated):
    seated.press("Endurance")
    seated.dialog.locator("button[type=submit]").dblclick(delay=40)
    expect(seated.dialog.locator(".outcome")).to_be_visible()
    assert rolls(server, seated) == 1


def test_pressing_again_after_a_lost_reply_acts_once(server, seated):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    seated.press("Endurance")
    seated.page.route("**/do?*", lose_the_reply, times=1)
    seated.dialog.locator("button[type=submit]").click()
    expect(seated.page.locator(".toast")).to_contain_text("No answer")
    seated.submit()
    expect(seated.dialog.locator(".outcome")).to_be_visible()
    assert rolls(server, seated) == 1


def test_two_people_editing_one_text_are_told_and_lose_nothing(server, seated, gm):
    gm.open(f"/characters/{seated.character}")
    write_notes(gm, "The GM's words")
    write_notes(seated, "The player's words")
    gm.submit()
    seated.submit()
    expect(seated.dialog).to_contain_text("The GM's words")
    expect(seated.dialog.locator("textarea")).to_have_value("The player's words")
    assert server.owner.document(seated.character)["notes"] == "The GM's words"
    seated.submit(notes="Both our words")
    assert server.owner.document(seated.character)["notes"] == "Both our words"


def test_one_tap_switches_off_and_undo_takes_it_back(server, seated):
    seated.tab("body")
    seated.press("Switch off")
    expect(seated.row("implants", "Lamp")).to_contain_text("Switch on")
    seated.press("Undo")
    expect(seated.row("implants", "Lamp")).to_contain_text("running")
    assert server.owner.sheet(seated.character)["implants"]["lamp"]["state"] == "running"


def test_a_lost_phone_is_locked_out_and_the_new_one_has_the_character(seated, gm, device):
    gm.open(f"/campaigns/{seated.campaign}/people")
    gm.press("Link for a new device")
    new = device().open(gm.page.locator("#link").input_value())
    new.page.get_by_label("I lost my old device").check()
    new.press("Take my seat")
    new.follow("Open my sheet")
    expect(new.page.get_by_role("button", name="Undo", exact=True)).to_be_visible()
    expect(seated.page.locator("[data-error]")).to_be_visible()


def test_the_language_follows_the_browser_until_it_is_switched(server, seated, device):
    ok(server.owner.act(seated.character, "deactivate", implant="lamp"))
    german = device(locale="de-CH").open(server.link).open(f"/characters/{seated.character}")
    expect(german.page.locator("#sheet-top")).to_contain_text("Biolast")
    expect(german.log).to_contain_text("Lamp wird deaktiviert")
    german.press("Ausdauer")
    german.submit(dice="6 1 1")
    expect(german.dialog).to_contain_text("Mindestwurf")
    expect(german.dialog.get_by_role("alert")).to_contain_text("kann nicht 6 ergeben")
    german.close()
    german.press("EN")
    expect(german.page.locator("#sheet-top")).to_contain_text("Strain")


def test_a_roll_needs_only_the_keyboard(server, seated):
    keyboard, focus = seated.page.keyboard, seated.page.locator(":focus")

    def tab_to(words):
        wait_for(
            lambda: keyboard.press("Tab") or (focus.count() and focus.inner_text().strip().startswith(words))
        )
        keyboard.press("Enter")

    tab_to("Endurance")
    expect(seated.dialog).to_be_visible()
    tab_to("Roll")
    expect(focus).to_have_text("Done")
    keyboard.press("Enter")
    expect(focus).to_contain_text("Endurance")
    assert rolls(server, seated) == 1


def test_users_text_stays_text(server, seated):
    name = "<img src=x onerror=alert(1)> {{ 7*7 }}"
    ok(server.owner.act(seated.character, "describe", name=name))
    expect(seated.page.locator("h1")).to_have_text(name)
    expect(seated.log).to_contain_text(name)
    assert seated.page.locator("img").count() == 0
