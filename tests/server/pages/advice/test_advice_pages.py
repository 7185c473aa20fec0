"""The advice in a browser: a GM's forecast, and a player's planner, morph finder and odds."""

import re

from playwright.sync_api import expect

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from tests.server.running import ADA, KESTREL, ok


def answer(device):
    expect(device.page.locator("#answer")).to_be_visible()
    expect(device.page.locator("#answer .working")).to_have_count(0)
    return device.page.locator("#answer")


def add(device, title, **answers):
    device.press(title, device.page.locator("#draft .cluster").first)
    with device.page.expect_navigation():
        device.submit(**answers)
    device.page.wait_for_load_state()


def seated(server, device, ruleset, data, **options):
    """A player's phone, and the id of their character."""
    campaign = server.owner.campaign(ruleset)
    phone = device(**options).join(server.owner.invite(campaign).link["url"], "Mira")
    members = ok(server.owner.api("GET", f"/campaigns/{campaign}/members"))["members"]
    character = server.owner.character(campaign, data)
    (mira,) = (member["id"] for member in members if member["name"] == "Mira")
    ok(server.owner.api("PATCH", f"/characters/{character}", {"owner": mira}))
    return phone.open(f"/campaigns/{campaign}/advice"), character


def test_a_gm_lays_out_saves_and_compares_adventures(server, gm):
    campaign = server.owner.campaign("eclipse")
    server.owner.character(campaign, KESTREL, ego={"will": 10})
    stoic = {"traits": [{"name": "Unfazeable", "points": 15}]}
    server.owner.character(campaign, KESTREL, name="<b>Stone</b>", ego=stoic)
    gm.open(f"/campaigns/{campaign}/advice").follow("New adventure")
    add(gm, "End", times=1)
    add(gm, "Fright Check", modifier=-2, times=6)
    with gm.page.expect_navigation():
        gm.press("Move up: Fright Check")
    expect(gm.page.locator(".steps li").first).to_contain_text(
        re.compile(r"1–6\s+6 × Fright Check.*−2", re.S)
    )

    kestrel, stone = answer(gm).locator(".card").all()
    kestrel.get_by_text("Each step in figures").click()
    expect(kestrel.locator("tbody tr").first).to_contain_text("26\u202f%")  # 8 or less on 3d6
    expect(stone.locator("h2")).to_have_text("<b>Stone</b>")
    assert gm.serious_findings() == []

    def save(name):
        gm.press("Save the adventure")
        with gm.page.expect_navigation():
            gm.submit(name=name)
        expect(gm.page.locator("h1")).to_have_text(name)

    save("The hold")
    gm.press("6 × Fright Check")
    with gm.page.expect_navigation():
        gm.submit(sanity_blasting=True)
    expect(gm.page.locator("h1")).to_contain_text("not saved")
    save("The deep & dark")

    gm.open(f"/campaigns/{campaign}/advice")
    with gm.page.expect_navigation():
        gm.press("Compare the ticked ones")
    stress = answer(gm).locator(".card").first.locator("tbody tr").first.locator("td")
    expect(stress.first).to_have_text("0 (0–0)")  # the sanity-blasting one comes first by its name
    expect(stress.last).not_to_have_text("0 (0–0)")
    assert gm.serious_findings() == []

    gm.follow("The hold")
    with gm.page.expect_navigation():
        gm.press("Delete")
    expect(gm.page.locator(".steps li")).to_have_count(2)
    expect(gm.open(f"/campaigns/{campaign}/advice").page.locator("main")).not_to_contain_text("The hold")


def test_a_player_plans_a_loadout_and_has_it_put_in(server, device):
    ada = {"ruleset": "phasesix", "name": "Ada", "money": 9000}
    phone, character = seated(server, device, "phasesix", ada)
    phone.follow("Loadout planner")
    phone.page.locator("[name=aim]").first.select_option(label="Strength")
    phone.page.locator("[name=max_strain]").fill("5")
    with phone.page.expect_navigation():
        phone.press("Find the best loadout")
    planned = ok(
        server.owner.api("POST", f"/characters/{character}/plan", {"maximize": "strength", "max_strain": 5})
    )
    lines = answer(phone).locator(".shopping li")
    expect(lines).to_have_count(len(planned["implants"]))
    expect(answer(phone).locator("svg.chart")).to_be_visible()
    assert phone.serious_findings() == []

    names = lines.locator(".row > span").all_inner_texts()
    for line in lines.all():
        phone.press("Buy", line)
        phone.submit(**{"surgeon": "", "surgeon:figure": 1, "dice": "29"})
        phone.close()
        expect(line).to_contain_text("installed")
        phone.page.reload()
        expect(answer(phone.listening()).locator(".shopping .row > span")).to_have_text(names)
        expect(line).to_contain_text("installed")
    phone.follow("Sheet").page.go_back()
    expect(answer(phone).locator(".shopping .row > span")).to_have_text(names)
    with phone.page.expect_navigation():
        phone.press("Find the best loadout")
    expect(answer(phone)).not_to_contain_text("installed")
    sheet = server.owner.sheet(character)
    assert sheet["attributes"]["strength"] == 1 + planned["score"] > 1
    assert sheet["money"] == 9000 - planned["price"]


def test_the_defaults_give_a_plan_for_a_body_outside_the_safe_energy_range(server, device):
    phone, _ = seated(server, device, "phasesix", to_document(ready_characters("phasesix")["barnaby"]))
    phone.follow("Loadout planner")
    expect(phone.page.locator("main")).to_contain_text("may go from −3 to +10 mA")
    phone.page.locator("[name=aim]").first.select_option(label="Orientation")
    with phone.page.expect_navigation():
        phone.press("Find the best loadout")
    expect(answer(phone).locator(".shopping li").first).to_contain_text("works")
    expect(answer(phone)).to_contain_text("implants can fail")


def test_the_planner_says_why_nothing_fits_and_keeps_the_wish(server, device):
    phone, _ = seated(
        server, device, "phasesix", ADA | {"implants": [{"id": "lead", "strain": 7}]}, locale="de"
    )
    phone.follow("Ausstattungsplaner")
    with phone.page.expect_navigation():
        phone.press("Beste Ausstattung finden")
    expect(phone.page.get_by_role("alert")).to_contain_text("Wähle mindestens")
    phone.page.locator("[name=aim]").first.select_option(label="Schießen")
    phone.page.locator("[name=max_strain]").fill("6")
    with phone.page.expect_navigation():
        phone.press("Beste Ausstattung finden")
    expect(answer(phone)).to_contain_text("Das Eingebaute bringt schon Biolast 7")
    expect(phone.page.locator("[name=aim]").first).to_have_value("shooting")


def test_a_player_finds_a_morph_and_buys_it(server, device):
    phone, character = seated(server, device, "eclipse", KESTREL | {"credits": 200_000})
    phone.follow("Morph finder")
    phone.page.locator("[name=aim]").first.select_option(label="Stealth")
    with phone.page.expect_navigation():
        phone.press("Rank the morphs")
    best = answer(phone).locator("li").first
    expect(best).to_contain_text(re.compile(r"\+\d Stealth \d+"))
    assert phone.serious_findings() == []
    phone.press("Buy", best)
    phone.submit()
    phone.close()
    expect(best).to_contain_text("owned")
    assert server.owner.sheet(character)["credits"] < 200_000


def test_a_player_tries_steps_before_taking_them(server, device):
    implants = [
        {"id": "cell", "energy": -11},
        {"id": "lamp", "name": "Lamp", "energy": 1, "activation": "active"},
    ]
    phone, character = seated(
        server, device, "phasesix", ADA | {"attributes": {"resistance": 3}, "implants": implants}
    )
    phone.follow("What are the odds?")
    add(phone, "Switch on")
    expect(answer(phone)).to_contain_text(re.compile(r"Switch on without a discharge\s*5.5\u202f%"))
    expect(answer(phone).get_by_role("img", name="Wounds")).to_be_visible()
    assert phone.serious_findings() == []
    add(phone, "Switch on")
    expect(answer(phone).get_by_role("alert")).to_contain_text("Step 2")
    phone.page.go_back()
    add(phone, "Switch off")
    expect(phone.page.locator(".steps li").last).to_contain_text("Lamp")
    expect(answer(phone)).to_contain_text("After each step")
    assert server.owner.sheet(character)["wounds"] == 0
