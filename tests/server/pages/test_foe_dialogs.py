"""The dialogs for foes and saved encounters, and how many taps they take."""

import pytest
from playwright.sync_api import expect

from tests.server.test_foes import FOES, GHOUL, seated

COUNT_TAPS = "addEventListener('pointerdown', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1))"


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
@pytest.mark.parametrize(("page", "opener"), [("", "Foes attack"), ("/fight", "Add foes")])
def test_four_foes_and_a_fight_in_four_taps(at_the_table, gm, ruleset, page, opener):
    scene = at_the_table(ruleset)
    gm.open(scene.url + page).press(opener)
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
