"""Settings, deleting and restoring, replacing a character, and portraits."""

from io import BytesIO

import pytest
from PIL import Image

from tests.server.running import ADA, KESTREL, ok


def test_the_campaigns_options_replace_the_files(owner):
    campaign = owner.campaign(options={"limbs": "separate"})
    ada = owner.character(campaign, options={"limbs": "pooled"})
    assert owner.document(ada)["options"]["limbs"] == "separate"


def test_options_that_a_character_would_not_survive_are_refused(owner):
    campaign = owner.campaign(options={"limbs": "pooled"})
    ada = owner.character(campaign, implants=[{"id": "fist", "slots": {"arms": 1}}])
    refused = owner.api("PATCH", f"/campaigns/{campaign}", {"options": {"limbs": "separate"}})
    assert refused.status_code == 409
    assert "Ada" in refused.json()["detail"]
    assert owner.api("PATCH", f"/campaigns/{campaign}", {"options": {"limb": 1}}).status_code == 422
    ok(owner.api("DELETE", f"/characters/{ada}"))
    ok(owner.api("PATCH", f"/campaigns/{campaign}", {"options": {"limbs": "separate"}}))
    assert owner.api("POST", f"/characters/{ada}/restore").status_code == 409


def test_a_character_of_the_other_game_is_bad_input(table):
    response = table.player.api("POST", f"/campaigns/{table.id}/characters", KESTREL)
    assert (response.status_code, response.json()["problems"][0]["place"]) == (422, "ruleset")


@pytest.mark.parametrize("way_back", ["restore", "undo"])
def test_a_deleted_character_comes_back(table, way_back):
    before = table.player.document(table.ada)
    ok(table.player.api("DELETE", f"/characters/{table.ada}"))
    assert table.player.act(table.ada, "rest").status_code == 404
    listing = f"/campaigns/{table.id}/characters"
    assert [
        len(ok(one.api("GET", listing, deleted=True))["characters"]) for one in (table.player, table.other)
    ] == [1, 0]
    ok(table.player.api("POST", f"/characters/{table.ada}/{way_back}"))
    assert table.player.document(table.ada) == before


def test_a_deleted_campaign_comes_back_with_its_people(table):
    ok(table.gm.api("DELETE", f"/campaigns/{table.id}"))
    assert table.player.act(table.ada, "rest").status_code == 404
    assert ok(table.player.api("GET", "/campaigns", deleted=True))["campaigns"] == []
    assert table.player.api("POST", f"/campaigns/{table.id}/restore").status_code == 404
    ok(table.gm.api("POST", f"/campaigns/{table.id}/restore"))
    ok(table.player.act(table.ada, "rest"))


def test_a_replaced_document_keeps_the_gms_overrides_and_can_be_undone(table):
    table.gm.override(table.ada, "endurance", 1)
    newer = ok(table.player.api("PUT", f"/characters/{table.ada}/document", {**ADA, "name": "Ada II"}))
    assert (newer["name"], newer["sheet"]["attributes"]["endurance"]) == ("Ada II", 1)
    assert ok(table.player.api("POST", f"/characters/{table.ada}/undo"))["name"] == "Ada"


def test_a_portrait_is_made_small_and_upright_and_loses_its_metadata(table):
    tags = Image.Exif()
    tags.update({0x0112: 6, 0x010E: "taken at home"})
    Image.new("RGB", (2000, 1000), "red").save(photo := BytesIO(), "JPEG", exif=tags)
    url = f"/api/v1/characters/{table.ada}/portrait"
    assert ok(table.player.put(url, content=photo.getvalue()))["has_portrait"]
    stored = table.spectator.get(url).content
    assert Image.open(BytesIO(stored)).size == (256, 512)
    assert b"taken at home" not in stored
    ok(table.player.delete(url))
    assert table.spectator.get(url).status_code == 404


def test_what_is_no_picture_or_a_huge_one_is_bad_input(table):
    Image.new("1", (9000, 9000)).save(huge := BytesIO(), "PNG")
    Image.effect_noise((99, 99), 50).save(whole := BytesIO(), "PNG")
    for upload, word in (
        (b"<svg onload=x>", "JPEG"),
        (whole.getvalue()[:300], "JPEG"),
        (huge.getvalue(), "megapixels"),
    ):
        response = table.player.put(f"/api/v1/characters/{table.ada}/portrait", content=upload)
        assert (response.status_code, word in response.text) == (422, True)
