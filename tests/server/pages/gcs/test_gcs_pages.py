"""From a GCS sheet to the table, and back."""

import json

from playwright.sync_api import expect

from tests.games.eclipse.gcs import made_up
from tests.server.running import KESTREL, ok


def upload(device, path):
    device.dialog.locator("input[type=file]").set_input_files(path)
    device.submit()


def saved(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path


def start_import(device, campaign, path):
    device.open(f"/campaigns/{campaign}")
    device.page.locator(f'[data-open="/campaigns/{campaign}/new"]').first.click()
    device.dialog.locator('[data-open*="/gcs/import"]').click()
    upload(device, path)


def accept(device):
    device.dialog.locator("button[type=submit]").click()
    device.page.wait_for_url("**/characters/*")
    return device.listening().page.url.rpartition("/")[2]


def test_from_an_uploaded_sheet_to_a_fight_in_a_transhuman_space_body(server, gm, device, shared_data):
    library = shared_data / "gcs" / "Library"
    campaign = server.owner.campaign("eclipse", options={"starting_money": 200_000})
    gm.open(f"/campaigns/{campaign}/catalogue/homebrew")
    gm.page.locator('[data-open$="/homebrew/upload"]').first.click()
    upload(gm, library / "Transhuman Space" / "Cybershells" / "Cyberdoll.gct")
    gm.submit()

    phone = device().join(server.owner.invite(campaign).link["url"], "Mira")
    start_import(phone, campaign, library / "Basic Set" / "Characters" / "Sora.gcs")
    reflexes = phone.dialog.get_by_role("radiogroup", name="Combat Reflexes")
    expect(reflexes.get_by_label("Ego")).to_be_checked()
    assert phone.serious_findings() == []
    summary = phone.dialog.locator("#gcs-summary")
    proposed = summary.inner_text()
    reflexes.get_by_label("Morph").check()
    expect(summary).not_to_have_text(proposed, use_inner_text=True)
    sora = accept(phone)
    assert "Combat Reflexes" in json.dumps(server.owner.document(sora)["morphs"])

    phone.tab("body")
    phone.press("Buy a morph")
    phone.dialog.locator("input[type=search]").fill("Cyberdoll")
    phone.press("Cyberdoll")
    phone.submit()
    phone.close()
    phone.press("Resleeve")
    phone.submit()
    phone.close()
    sheet = server.owner.sheet(sora)
    assert [sheet["attributes"][key] for key in ("st", "hp", "fp")] == [12, 15, None]
    assert sheet["credits"] <= 55_000

    thug = server.owner.character(campaign, KESTREL, name="Thug")
    phone.tab("fight")
    ok(server.owner.api("POST", f"/campaigns/{campaign}/encounter", {"characters": [sora]}))
    phone.row("weapons", "Kick").get_by_role("button").first.click()
    phone.submit(target=thug, dice="2 2 2")
    expect(phone.log).to_contain_text("Thug")
    phone.close()
    assert server.owner.document(thug)["blows"]
    ok(server.owner.act(sora, "take_damage", damage=6))
    expect(phone.section("health")).to_contain_text("11/15")
    expect(phone.section("health").get_by_role("button", name="Repair")).to_be_visible()


def test_export_edit_and_update_keeps_the_play_state(server, gm, tmp_path):
    campaign = server.owner.campaign("eclipse")
    start_import(gm, campaign, saved(tmp_path / "halldora.gcs", made_up.sheet()))
    character = accept(gm)
    gm.press("More")
    with gm.page.expect_download() as download:
        gm.dialog.locator('a[href$="/gcs/export"]').click()
    assert download.value.suggested_filename.endswith(".gcs")
    data = json.loads(download.value.path().read_bytes())
    data["skills"][0]["points"] = 8
    ok(server.owner.act(character, "shake", stress=3))
    gm.dialog.locator('[data-open$="/gcs/update"]').click()
    upload(gm, saved(tmp_path / "newer.gcs", data))
    expect(gm.dialog.locator("tr", has_text="Acting")).to_contain_text("8 points")
    assert server.owner.sheet(character)["skills"]["Acting"] == 14
    assert gm.serious_findings() == []
    gm.submit()
    sheet = server.owner.sheet(character)
    assert (sheet["skills"]["Acting"], sheet["stress"]) == (15, 3)
