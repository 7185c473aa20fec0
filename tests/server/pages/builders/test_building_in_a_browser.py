import pytest
from playwright.sync_api import expect

from tests.server.pages.builders.building import Building
from tests.server.pages.devices import LAPTOP, PHONE
from tests.server.running import ok, run_command


def seated(server, device, ruleset, **options):
    """A player's phone at a new campaign's table."""
    campaign = server.owner.campaign(ruleset, options=options)
    link = server.owner.invite(campaign).link["url"]
    return campaign, device(url=server.url).join(link, "Player")


def test_a_phase_six_character_is_built_on_a_phone_and_advances(server, device):
    campaign, phone = seated(server, device, "phasesix", epoch="victorian", magic=True, starting_money=5000)
    build = Building(phone, "Edith")
    build.take("Human")
    expect(build.buttons.locator(".taken")).to_contain_text("Human")

    build.next("templates")
    phone.page.get_by_label("Occupation").check()
    expect(build.buttons).not_to_contain_text("Anatomy School")
    expect(build.buttons).not_to_contain_text("Wreck Salvager")
    for name, left in (("Hedge Healer", "10"), ("Cat Burglar", "1"), ("Engine Wright", "−7")):
        build.tap(f"Take {name}")
        build.shows("Reputation", left)
    expect(build.dock).to_contain_text("7 more reputation")
    assert phone.serious_findings() == []
    build.tap("Give back Cat Burglar")
    build.shows("Reputation", "2")
    expect(phone.page.get_by_label("Occupation")).to_be_checked()

    build.next("implants")
    build.take("Bellows Lung")
    build.shows("Energy", "−2 mA")
    build.go("review")
    phone.press("Finish")
    expect(phone.page.locator(".toast")).to_contain_text("2 mA")
    build.go("implants")
    build.take("Heel Ratchet", placement=1)
    build.shows("Energy", "0 mA")

    build.next("gear")
    build.take("Coach Gun")
    build.shows("Money", "2,850")
    phone.tab("yours")
    build.tap("Give back Coach Gun")
    build.shows("Money", "3,750")

    build.next("spells")
    expect(build.buttons).not_to_contain_text("Ember Lash")
    build.take("Knit Flesh")
    build.shows("Spell points", "5")

    build.next("people")
    phone.press("Add a language")
    phone.submit(name="Welsh")
    expect(phone.page.locator("#owned")).to_contain_text("1 of 4")

    build.next("review")
    build.finish()
    made = server.owner.document(build.id)
    assert "creating" not in made
    assert [template["id"] for template in made["templates"]] == ["hedge-healer", "engine-wright"]
    assert [implant["slots"] for implant in made["implants"]] == [{"torso": 2}, {"right_leg": 1}]
    assert [spell["id"] for spell in made["spells"]] == ["knit-flesh"]

    phone.open(f"/characters/{build.id}/build")
    build.search("Nine Lives")
    ok(server.owner.act(build.id, "give_points", amount=5))
    build.shows("Reputation", "7")
    expect(phone.page.locator("[name=q]")).to_have_value("Nine Lives")
    build.tap("Take Nine Lives")
    phone.submit()
    build.shows("Reputation", "0")
    expect(phone.page.get_by_role("button", name="Give back")).to_have_count(0)
    assert server.owner.log(campaign, do="add_template")[0]["events"][0]["text"].count("Nine Lives") == 1


def test_an_ego_is_built_on_a_phone(server, device):
    _, phone = seated(server, device, "eclipse", starting_money=50000)
    build = Building(phone, "Wren")
    for label, left in (("Raise IQ", "140"), ("Raise Will", "135"), ("Lower Cha", "140")):
        build.tap(label)
        build.shows("Points", left)

    build.next("traits")
    build.take("Fearlessness")
    build.shows("Points", "138")
    build.tap("Raise Fearlessness")
    build.shows("Points", "136")
    build.take("Phobia", detail="Moths", self_control=6)
    build.shows("Points", "146")

    build.next("skills")
    build.take("Guns (Pistol)")
    build.shows("Points", "145")
    expect(build.buttons).to_contain_text("Its level comes with a body")
    build.tap("Raise Guns (Pistol)")
    build.shows("Points", "144")
    assert phone.serious_findings() == []

    build.next("morph")
    build.take("Tin Lodger")
    build.shows("Money", "47,000")
    build.take("Longshanks")
    build.shows("Money", "31,000")
    phone.tab("yours")
    build.tap("Move in")
    expect(phone.page.locator("#owned .line", has_text="Longshanks")).to_contain_text("you live in this one")

    build.next("implants")
    build.take("Sugar Cell")
    build.shows("Energy", "+5 mA")
    build.next("gear")
    build.take("Dockside Pistol")
    build.shows("Money", "29,550")

    build.next("review")
    expect(phone.page.locator("#owned")).to_contain_text("Fearlessness 2 · Phobia (Moths)")
    build.finish()
    sheet = server.owner.sheet(build.id)
    assert (sheet["sleeved"], sheet["stress"], sheet["points_left"]) == ("longshanks", 0, 144)
    assert sheet["skills"] == {"Guns (Pistol)": 13}
    assert sheet["breakdowns"]["level.dockside-pistol"]["total"] == 13


@pytest.mark.parametrize(
    ("ruleset", "ready", "screen", "looks"),
    [
        ("phasesix", "barnaby", PHONE, {"locale": "de-DE"}),
        ("eclipse", "imre", LAPTOP, {"color_scheme": "dark"}),
    ],
)
def test_every_step_is_accessible_and_fits_the_screen(server, device, ruleset, ready, screen, looks):
    campaign = server.owner.campaign(ruleset)
    person = device(screen, **looks).open(server.link).open(f"/campaigns/{campaign}")
    person.page.locator("[data-open$='/new']").click()
    expect(person.dialog).to_be_visible()
    assert person.serious_findings() == []
    person.close()
    build = Building(person, "", ready)
    steps = [link.get_attribute("href").split("=")[1] for link in person.page.locator(".steps a").all()]
    assert len(steps) >= 6
    for step in steps:
        build.go(step)
        assert person.serious_findings() == [], step
        if person.page.locator("[data-tab=yours]").is_visible():
            person.tab("yours")
            assert person.serious_findings() == [], step
    build.finish()


def test_a_victorian_from_official_templates_buys_implants_fights_is_healed_and_rests(
    start_server, device, shared_data, tmp_path
):
    done = run_command(
        "library", "install", "phasesix", shared_data / "phasesix", "--data", tmp_path / "data"
    )
    assert done.returncode == 0, done.stderr
    server = start_server()
    campaign, phone = seated(server, device, "phasesix", epoch="victorian", starting_money=5000)
    gm = device(LAPTOP, url=server.url).open(server.link).open(f"/campaigns/{campaign}")

    build = Building(phone, "Silas")
    build.buttons.locator(".line", has_text="phasesix").get_by_role("button", name="Take Human").click()
    expect(build.buttons.locator(".taken")).to_contain_text("phasesix")
    build.next("templates")
    for name, left in (("Boxer", "12"), ("Strong immune system", "7")):
        build.take(name)
        build.shows("Reputation", left)
    phone.page.locator("[name=q]").fill("Medicus")
    expect(build.buttons).to_contain_text("Nothing in the catalogue fits")
    build.next("implants")
    build.take("Kinetic Generator", placement=0)
    build.shows("Strain", "2")
    build.take("Cyber Claw", placement=0)
    build.shows("Strain", "6")
    build.shows("Money", "2,300")
    build.go("review")
    build.finish()
    made = server.owner.document(build.id)
    assert [one["id"] for one in made["templates"]] == ["phasesix:boxer", "phasesix:strong-immune-system"]
    # Endurance is 1, with 2 for the boxer and 1 off for the strain tier.
    assert server.owner.sheet(build.id)["attributes"]["endurance"] == 2

    gm.page.locator("[data-open$='/new?npc=1']").click()
    gm.press("A foe from the catalogue")
    gm.dialog.locator("[name=q]").fill("Wolf")
    expect(gm.dialog.locator("#foes b").first).to_have_text("Wolf")
    gm.dialog.locator("[name=foe]").first.check()
    gm.submit()
    wolf = gm.page.get_by_role("link", name="Wolf").first.get_attribute("href").split("/")[-1]
    ok(server.owner.api("PATCH", f"/characters/{wolf}", {"hidden": False}))

    phone.open(f"/characters/{build.id}#fight")
    ok(server.owner.act(build.id, "start_fight", dice=[4, 3, 2, 1]))
    ok(server.owner.act(build.id, "next_turn"))
    expect(phone.page.locator("#turn")).to_contain_text("Your turn")
    phone.press("Switch on", phone.row("attacks", "Cyber Claw"))
    phone.submit()
    phone.close()
    expect(phone.section("fight")).to_contain_text("Actions 1/2")
    phone.press("Cyber Claw", phone.section("attacks"))
    phone.submit(target=wolf, dice="5 5 5 1 1 1 1 1")
    phone.close()

    gm.open(f"/characters/{wolf}#fight")
    gm.press("Take it")
    expect(gm.page.locator("[data-queue]")).to_be_hidden()
    assert server.owner.sheet(wolf)["wounds"] == 3
    gm.press("Bite", gm.section("attacks"))
    gm.submit(target=build.id, dice="5 5 5 5 1 1 1")
    phone.press("Take it")
    expect(phone.page.locator("[data-queue]")).to_be_hidden()
    assert server.owner.sheet(build.id)["wounds"] == 4
    phone.press("Flee")
    expect(phone.page.locator(".fight")).to_be_hidden()

    # Strain 6 raises the doctor's minimum roll from 5 to 8, so of these dice only two count.
    phone.tab("play")
    phone.press("Be healed")
    phone.submit(**{"healer": "", "healer:figure": 5}, dice="5 5 7 8 9")
    expect(phone.dialog).to_contain_text("Minimum roll 8 = 5 base + 3")
    phone.close()
    assert server.owner.sheet(build.id)["wounds"] == 3

    # Resistance 4, Endurance 2 and Willpower 1, less the tier once more.
    phone.press("Rest", phone.section("health").locator(".cluster"))
    phone.submit(dice="5 5 5 1 1 1")
    phone.close()
    assert server.owner.sheet(build.id)["wounds"] == 0
