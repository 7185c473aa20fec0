"""The dialogs for foes and saved encounters, and how many taps they take."""

import pytest
from playwright.sync_api import expect

from tests.server.pages.visitor import Visitor, button
from tests.server.test_foes import FOES, GHOUL, seated

COUNT_TAPS = """addEventListener("pointerdown", () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"""


@pytest.fixture
def at_the_table(server, gm):
    """Opens a campaign's page for the GM, and counts the taps from then on."""

    def sit(ruleset):
        scene = seated(server.owner, ruleset)
        gm.context.add_init_script(COUNT_TAPS)
        gm.open(scene.url)
        return scene

    return sit


def taps(device):
    return int(device.page.evaluate("sessionStorage.taps"))


@pytest.mark.parametrize("ruleset", FOES)
def test_four_foes_and_a_fight_in_four_taps(at_the_table, gm, ruleset):
    scene = at_the_table(ruleset)
    gm.page.locator("[data-open$='/foes?fight=1']").first.click()
    gm.dialog.get_by_text(scene.name, exact=True).click()
    gm.dialog.get_by_label("4", exact=True).click()
    assert gm.serious_findings() == []
    gm.press("Add and start the fight")
    gm.page.wait_for_url("**/fight")
    expect(gm.page.locator("main")).to_contain_text(f"{scene.name} 4")
    assert (taps(gm), len(scene.order(scene.player))) == (4, 5)


def test_four_foes_from_a_book_in_one_form(at_the_table, gm):
    scene, sent = at_the_table("eclipse"), []
    gm.page.on("request", lambda one: one.method == "POST" and "preview" not in one.url and sent.append(one))
    gm.press("Add foes")
    gm.press("Paste a stat block")
    gm.dialog.get_by_label("Stat block").fill("Buy milk.")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("no stat block")
    gm.dialog.get_by_label("Stat block").fill(GHOUL + "\nNotes: <b>Smells</b> & <script>bites</script>")
    for understood in ("Basic Speed 5.5", "Knife (12) 1d-1 imp", "Smells"):
        expect(gm.dialog.locator(".understood")).to_contain_text(understood)
    assert (scene.names(), gm.serious_findings()) == ([], [])
    gm.dialog.get_by_label("4", exact=True).click()
    gm.submit()
    expect(gm.page.locator("main")).to_contain_text("Ghoul 4")
    assert (len(sent), scene.names()) == (1, [f"Ghoul {n}" for n in (1, 2, 3, 4)])


@pytest.mark.parametrize("ruleset", FOES)
def test_an_encounter_is_prepared_and_later_started_with_one_tap(at_the_table, gm, ruleset):
    scene = at_the_table(ruleset)
    gm.press("Saved encounters")
    gm.submit(name="Ambush")
    for count, hidden in ((2, False), (7, True)):
        gm.dialog.get_by_text(scene.name, exact=True).click()
        gm.submit(more=count, hidden=hidden)
        gm.press("Save" if hidden else "Add foes")
    expect(gm.dialog).to_contain_text(f"2 × {scene.name}, 7 × {scene.name} (hidden)")
    gm.press("Ambush")
    gm.submit(**{"count-1": 1})
    assert scene.names() == []
    gm.open(scene.url).press("Saved encounters")
    before = taps(gm)
    gm.press("Start Ambush")
    gm.page.wait_for_url("**/fight")
    assert (taps(gm) - before, len(scene.order()), len(scene.order(scene.player))) == (1, 4, 3)


@pytest.fixture
def eclipse(owner):
    return seated(owner, "eclipse")


def test_a_refused_form_keeps_what_was_typed_and_one_sent_twice_counts_once(eclipse):
    gm = Visitor(eclipse.gm)
    assert "Pick a foe" in gm.submit(gm.send("GET", f"{eclipse.url}/foes")).reason
    refused = gm.submit(gm.send("GET", f"{eclipse.url}/foes?paste=1"), text=GHOUL, more="99", keep="on")
    assert (refused.status, refused.reason) == (422, "How many: must be at most 50")
    made = gm.submit(refused, more="2", name="Wight")
    assert gm.send(*made.request).status == 200
    assert eclipse.names() == ["Wight 1", "Wight 2"]
    assert gm.send("GET", f"{eclipse.url}/foes/found?q=wight").text.count("Wight") == 1
    assert "Wight" not in eclipse.player.api("GET", f"{eclipse.url}/homebrew").text


def test_foes_sent_twice_go_into_an_encounter_once_and_a_count_of_0_takes_them_out(eclipse):
    gm = Visitor(eclipse.gm)
    picker = gm.submit(gm.send("GET", f"{eclipse.url}/encounters"), name="Ü/1")
    saved = gm.send(*gm.submit(picker, foe=eclipse.foe).request)
    assert saved.text.count(eclipse.name) == 1
    assert "No foes yet" in gm.submit(saved, add="", **{"count-0": "0"}).text
    assert "Ü/1" not in gm.press(button(saved.html, "Delete")).text


def test_an_npc_is_duplicated_from_its_menu(eclipse):
    gm, [id] = Visitor(eclipse.gm), eclipse.add(hidden=True).json()["ids"]
    gm.do(button(gm.send("GET", f"/characters/{id}/menu").html, "Duplicate"), count="2")
    assert (len(eclipse.names()), eclipse.names(eclipse.player)) == (3, [])
