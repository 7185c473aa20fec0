"""Every page and the main dialogs: no serious axe-core finding, and nothing wider than the screen."""

import pytest

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from tests.server.pages.devices import LAPTOP, PHONE
from tests.server.running import ok


@pytest.mark.parametrize(
    ("ruleset", "screen", "scheme", "locale"),
    [
        ("phasesix", PHONE, "light", "de-DE"),
        ("phasesix", LAPTOP, "dark", "en-GB"),
        ("eclipse", PHONE, "dark", "de-DE"),
        ("eclipse", LAPTOP, "light", "en-GB"),
    ],
    ids=["phasesix-phone", "phasesix-laptop", "eclipse-phone", "eclipse-laptop"],
)
def test_pages_are_accessible(server, device, ruleset, screen, scheme, locale):
    campaign = server.owner.campaign(ruleset)
    ready = next(iter(ready_characters(ruleset).values()))
    character = server.owner.character(campaign, to_document(ready))
    trouble = {"phasesix": {"do": "change_health", "wounds": 3}, "eclipse": {"do": "shake", "stress": 40}}[
        ruleset
    ]
    ok(server.owner.api("POST", f"/characters/{character}/actions", trouble))
    invite = server.owner.invite(campaign).link["url"]
    gm, findings = device(screen, color_scheme=scheme, locale=locale).open(server.link), {}

    def look(name):
        gm.settle()
        findings[name] = gm.serious_findings()

    for path in ("/", invite, *(f"/campaigns/{campaign}{page}" for page in ("/people", "/settings", ""))):
        gm.open(path)
        look(path)
    gm.section("tools").get_by_role("button").first.click()
    gm.dialog.locator(".preview li").first.wait_for()
    look("a roll for several")
    gm.open(f"/characters/{character}")
    for tab in ("body", "fight", "gear", "story", "play"):
        gm.tab(tab)
        look(tab)
    gm.page.locator(".tile:has(.chance)").first.click()
    look("a roll's form")
    gm.submit()
    look("a roll's result")
    gm.close()
    gm.tab("body")
    gm.page.locator("button.region").nth(1).click()
    look("a region")
    assert {name: found for name, found in findings.items() if found} == {}


def test_inputs_stay_in_line_when_a_label_wraps(gm):
    gm.press("New campaign")
    gm.dialog.locator("[for=f-budget]").evaluate("label => label.append(' and more words'.repeat(5))")
    budget, money = (gm.dialog.locator(f"#f-{name}").bounding_box() for name in ("budget", "starting_money"))
    assert budget["y"] == money["y"]
