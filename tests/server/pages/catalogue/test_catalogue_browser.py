from pathlib import Path

from playwright.sync_api import expect

from resleeve.formats.game_catalogues import MIRROR
from resleeve.formats.spreadsheets import read_spreadsheet
from tests.library.mirror import SMALL_BOOK, archive_of, mirror
from tests.server.pages.devices import LAPTOP
from tests.server.running import KESTREL, ok

CASES = Path(__file__).parents[3] / "cases"
__all__ = ["mirror"]


def send_file(device, name, content):
    device.dialog.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    device.submit()


def search(device, text):
    with device.page.expect_response("**/found?*"):
        device.page.locator("#search [name=q]").fill(text)
    device.settle()
    return device.page.locator("#found li")


def test_the_gm_writes_an_implant_and_a_player_finds_and_buys_it(server, gm, device):
    campaign = server.owner.campaign()
    player = server.owner.invite(campaign)
    phone = device().join(player.link["url"], "Mira")
    ada = {"ruleset": "phasesix", "name": "Ada", "money": 1000, "creating": True}
    made = phone.context.request.post(
        f"/api/v1/campaigns/{campaign}/characters", data=ada, headers={"Origin": server.url}
    )
    character = made.json()["id"]
    phone.open(f"/campaigns/{campaign}/catalogue")
    assert phone.serious_findings() == []
    expect(search(phone, "wasp sting")).to_have_count(0)

    gm.open(f"/campaigns/{campaign}/catalogue").follow("Homebrew")
    gm.press("New implant")
    assert gm.serious_findings() == []
    gm.dialog.locator('[name="effects:key"]').first.fill("shoting")
    gm.dialog.locator('[name="effects:amount"]').first.fill("2")
    figures = {"placements.0.head": 1, "attack.damage": 3, "german_name": "Wespenstachel"}
    gm.submit(name="Wasp sting <b>", price="400", strain=2, **figures)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("did you mean")
    gm.dialog.locator('[name="effects:key"]').first.fill("Shooting")
    gm.submit()
    expect(gm.section("implants")).to_contain_text("Shooting +2")

    expect(phone.page.locator("#found")).to_contain_text("Wasp sting <b>")
    expect(search(phone, "wespenst")).to_have_count(1)
    phone.press("Wasp sting")
    expect(phone.dialog).to_contain_text("Damage potential 3")
    expect(phone.dialog.get_by_role("button", name="Edit")).to_have_count(0)
    assert phone.serious_findings() == []
    phone.press("Buy an implant")
    phone.submit()
    sheet = server.owner.sheet(character)
    assert (sheet["strain"], list(sheet["implants"])) == (2, ["wasp-sting-b"])


def test_kinds_categories_and_more(server, gm):
    gm.open(f"/campaigns/{server.owner.campaign()}/catalogue")
    rows = gm.page.locator("#found .row")
    expect(rows).to_have_count(30)
    gm.press("Show more")
    expect(rows).to_have_count(60)
    gm.page.get_by_label("Implants", exact=True).check()
    gm.page.get_by_label("Generator", exact=True).check()
    expect(rows.filter(has_not_text="Generator")).to_have_count(0)
    expect(rows.filter(has_text="Mainspring")).to_have_count(1)
    gm.page.get_by_label("Weapons", exact=True).check()
    expect(rows.first).to_contain_text("Damage potential")
    gm.page.get_by_label("Foes", exact=True).check()
    gm.press("Alley")
    gm.press("Add as an NPC")
    gm.open(gm.page.url.split("/catalogue")[0])
    expect(gm.page.locator("main")).to_contain_text("Alley")


def test_a_spreadsheet_is_previewed_imported_whole_and_exported(server, device):
    gm = device(locale="de-DE").open(server.link)
    gm.open(f"/campaigns/{server.owner.campaign()}/catalogue/homebrew")
    sheet = (CASES / "implants.de.csv").read_bytes()
    gm.press("Datei importieren")
    send_file(gm, "unsere.csv", sheet.replace(b"1.200", b"teuer"))
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Zeile 7, Spalte C (Preis)")
    send_file(gm, "unsere.csv", sheet)
    expect(gm.dialog).to_contain_text("Linkes Bein 1 oder Rechtes Bein 1")
    expect(gm.section("implants")).to_have_count(0)
    assert gm.serious_findings() == []
    gm.submit()
    expect(gm.section("implants").locator("li")).to_have_count(3)
    assert gm.serious_findings() == []
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="XLSX").click()
    exported = read_spreadsheet(download.value.path().read_bytes())
    assert exported.catalogue == read_spreadsheet(sheet).catalogue


def test_a_morph_a_skill_and_a_trait_of_one_s_own_work_in_play(server, gm):
    campaign = server.owner.campaign("eclipse")
    character = server.owner.character(campaign, KESTREL)
    gm.open(f"/campaigns/{campaign}/catalogue/homebrew")
    gm.press("New morph")
    gm.submit(name="Crab", kind="synthmorph", price="5,000", st=14, dx=12, no_fp=True, traits="Unhealing")
    gm.press("New skill")
    gm.submit(name="Drone Racing", attribute="dx", difficulty="hard", defaults="DX-5")
    gm.press("New trait")
    gm.dialog.locator('[name="bonuses:key"]').first.fill("skill: Drone Racing")
    gm.dialog.locator('[name="bonuses:amount"]').first.fill("2")
    gm.submit(name="Racer", base_points=5)
    expect(gm.page.locator("#homebrew li")).to_have_count(3)
    crab = ok(server.owner.act(character, "buy_morph", morph="Crab"))["result"]["morph"]
    for do, arguments in (
        ("resleeve", {"morph": crab}),
        ("give_points", {"amount": 20}),
        ("learn_skill", {"skill": "homebrew:drone-racing", "points": 4}),
        ("add_trait", {"trait": "homebrew:racer"}),
    ):
        ok(server.owner.act(character, do, **arguments))
    sheet = server.owner.sheet(character)
    assert (sheet["attributes"]["st"], sheet["attributes"]["fp"], sheet["skills"]) == (
        14,
        None,
        {"Drone Racing": 14},
    )
    gm.press("Crab")
    gm.press("Remove")
    expect(gm.page.locator("#homebrew li")).to_have_count(2)


def test_a_library_is_installed_with_one_click_or_from_a_zip(mirror, start_server, device):
    server = start_server(environment={MIRROR: mirror.address})
    gm = device(LAPTOP, server.url).open(server.link)
    gm.open(f"/campaigns/{server.owner.campaign()}/catalogue").follow("Libraries")
    official, nexus = gm.section("phasesix"), gm.section("nexus")
    expect(official).to_contain_text("CC BY-NC-SA 4.0")
    mirror.status = 503
    gm.press("Install", official)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("HTTP 503")
    gm.close()
    mirror.status = 200
    gm.press("Install", official)
    expect(gm.dialog).to_contain_text("The library is installed.")
    gm.close()
    expect(official).to_contain_text("Items (1)")
    gm.press("From a zip file", nexus)
    send_file(gm, "book.zip", archive_of(SMALL_BOOK))
    expect(gm.dialog).to_contain_text("The library is installed.")
    gm.close()
    gm.press("Remove", nexus)
    expect(nexus).not_to_contain_text("Items (1)")
    assert gm.serious_findings() == []
    assert (len(mirror.asked), list(server.data.glob("cache/upload-*"))) == (2, [])
    gm.follow("Catalogue")
    expect(search(gm, "hackbrett")).to_have_count(1)
    gm.press("Zither")
    expect(gm.dialog).to_contain_text("Phase Six authors")
