import json
import re

import pytest
from playwright.sync_api import expect

from tests.advice.test_fight_forecast import gunner, sniper
from tests.server.pages.visitor import Visitor, fields, words
from tests.server.running import ok


def finished(gm, url, form):
    """Asks on as the page does. Returns the last reply, and what it carries."""
    while True:
        reply = gm.send("POST", f"{url}/answer", form)
        form = form | fields(reply.html)
        if not reply.html.select("progress"):
            return reply, form


def test_the_page_starts_with_the_running_fight_and_ends_at_the_apis_figures(table):
    foe = table.gm.character(table.id, sniper("Foe").to_data(), npc=True)
    ok(table.gm.api("POST", f"/campaigns/{table.id}/encounter", {"characters": [table.ada, foe]}))
    gm, url = Visitor(table.gm), f"/campaigns/{table.id}/forecast"
    page = gm.open(url)
    assert [box["value"] for box in page.select("input[checked]")] == [table.ada, foe]
    assert "Nobody spends bonus dice" in words(page)
    reply, form = finished(gm, url, {"party": table.ada, "foes": foe, "fights": "100"})
    asked = {"party": [table.ada], "foes": [foe], "fights": 100}
    found = ok(table.gm.api("POST", f"/campaigns/{table.id}/encounter/forecast", asked))
    assert json.loads(form["run"][0])["tally"]["party_wins"] / 100 == found["party_wins"]
    assert "From 100 fights" in reply.text and "run before" not in reply.text
    ok(table.gm.act(table.ada, "change_health", wounds=9))
    assert "run before" in finished(gm, url, form)[0].text


@pytest.mark.parametrize(
    ("changes", "status", "told"),
    [
        ({"count": "many"}, 422, "count"),
        ({"count": "40"}, 422, "at most 40"),
        ({"foe": "<b>dragon</b>"}, 422, "<b>dragon</b>"),
        ({"count": "0"}, 200, "Pick who fights"),
        ({"run": "{"}, 200, "From 2 fights"),
        (
            {"before": '{"key":1,"party":"","foes":"","tally":{"fights":1,"stalemate":5}}'},
            200,
            "From 2 fights",
        ),
    ],
)
def test_odd_input_is_answered_in_words(table, changes, status, told):
    form = {"party": table.ada, "foe": "alley-bruiser", "count": "1", "fights": "2"} | changes
    reply, _ = finished(Visitor(table.gm), f"/campaigns/{table.id}/forecast", form)
    assert reply.status == status and told in reply.text


def test_a_saved_encounter_brings_its_foes_whose_counts_can_change(table):
    plan = {"name": "Ambush", "foes": [{"foe": "alley-bruiser", "name": "Thug", "count": 2}]}
    saved = ok(table.gm.api("POST", f"/campaigns/{table.id}/encounters", plan))["id"]
    gm, url = Visitor(table.gm), f"/campaigns/{table.id}/forecast"
    form = fields(gm.open(f"{url}?encounter={saved}").select_one("#fight-forecast")) | {"fights": "3"}
    reply, form = finished(gm, url, form)
    assert "Ada, Bob against 2 × Thug" in reply.text
    asked = {"party": [table.ada, table.bob], "encounter": saved, "fights": 3}
    found = ok(table.gm.api("POST", f"/campaigns/{table.id}/encounter/forecast", asked))
    assert f"whole party {round(found['injury']['mean'], 1):g} ±" in reply.text
    assert "the run before: 2 × Thug" in finished(gm, url, form | {"count": "1"})[0].text


def test_it_offers_the_foes_that_suit_the_campaign(owner):
    id = owner.campaign("phasesix", options={"epoch": "victorian"})
    offered = words(Visitor(owner).open(f"/campaigns/{id}/forecast").select_one("#add"))
    assert "Alley Bruiser" in offered and "Hull Crawler" not in offered


def test_an_amount_that_never_varies_is_not_given_as_a_range(table):
    form = {"party": table.ada, "foe": "alley-bruiser", "count": "1", "fights": "1"}
    told = finished(Visitor(table.gm), f"/campaigns/{table.id}/forecast", form)[0].text
    assert re.search(r"usually \d", told) and not re.search(r"usually \d+ to", told)


def test_only_the_gm_is_offered_it(table):
    url = f"/campaigns/{table.id}"
    for person, allowed in ((table.gm, True), (table.player, False)):
        assert (f"{url}/forecast" in person.get(f"{url}/advice").text) == allowed
        assert person.get(f"{url}/forecast").status_code == (200 if allowed else 403)
    assert table.player.post(f"{url}/forecast/answer").status_code == 403


@pytest.mark.parametrize(
    ("ruleset", "make", "strong", "foe"),
    [
        ("eclipse", gunner, {}, "Dock Tough"),
        ("phasesix", sniper, {"skills": {"shooting": 9}, "figures": {}}, "Alley Bruiser"),
    ],
)
def test_one_more_foe_shows_the_difference_and_survives_a_reload(server, gm, ruleset, make, strong, foe):
    id = server.owner.campaign(ruleset)
    server.owner.character(id, make("Hero", **strong).to_data())
    page, answer = gm.open(f"/campaigns/{id}/forecast?fights=100").page, gm.page.locator("#answer")
    expect(answer).to_contain_text("Pick who fights")
    page.locator("#add").select_option(label=foe)
    expect(answer).to_contain_text("From 100 fights")
    page.locator("[data-step='1']").click()
    expect(answer).to_contain_text(f"Hero against 2 × {foe}")
    expect(answer).to_contain_text(f"the run before: {foe}")
    expect(answer).to_contain_text("From 100 fights")
    wins = answer.locator("[data-figure=party_wins]")
    expect(wins.locator(".change")).to_contain_text("−")
    assert gm.serious_findings() == []
    figure = wins.locator("b").inner_text()
    page.reload()
    expect(answer).to_contain_text("From 100 fights")
    expect(wins.locator("b")).to_have_text(figure)
