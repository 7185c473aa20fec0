"""The sheet's pages and dialogs, without a browser."""

import html
import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters
from resleeve.server.pages.templating import action_url
from tests.server.running import ok


def dialogs_on(page):
    return list(dict.fromkeys(html.unescape(url) for url in re.findall(r'data-open="([^"]+)"', page.text)))


@pytest.mark.parametrize(
    ("ready", "language"), [("adelaide", "de"), ("barnaby", "en"), ("imre", "en"), ("juno", "de")]
)
def test_every_button_of_a_sheet_and_of_the_table_opens_its_dialog(owner, ready, language):
    character = ready_characters()[ready]
    options = {"magic": True, "horror": True} if character.ruleset == "phasesix" else {}
    campaign = owner.campaign(character.ruleset, options=options)
    id = owner.character(campaign, to_document(character))
    ok(owner.act(id, "start_fight"))
    owner.headers["Accept-Language"] = language
    pages = (*(f"/characters/{id}{part}" for part in ("", "/menu", "/actions")), f"/campaigns/{campaign}")
    urls = [url for page in pages for url in dialogs_on(owner.get(page))]
    assert len(urls) > 100
    replies = {url: owner.get(url) for url in urls}
    assert [
        url for url, reply in replies.items() if reply.status_code != 200 or "dialog-title" not in reply.text
    ] == []


@pytest.mark.parametrize(
    "preset", ["", "[", "[]", '{"do":1}', '{"do":"nothing"}', '{"do":"buy_implant","implant":"x"}']
)
def test_an_address_with_a_broken_action_is_a_clear_error(table, preset):
    assert table.gm.get(f"/characters/{table.ada}/do", params={"a": preset}).status_code == 422


def test_a_preview_changes_nothing(table):
    before = table.gm.log(table.id)
    url = action_url(table.ada, {"do": "change_health"}).replace("/do?", "/preview?")
    assert "What will happen" in table.player.post(url, data={"wounds": "2"}).text
    assert (table.gm.log(table.id), table.gm.sheet(table.ada)["wounds"]) == (before, 0)


def test_a_player_gets_no_gm_button_and_no_npc(table):
    table.gm.character(table.id, name="The Butler", npc=True)
    pages = (f"/characters/{table.ada}", f"/characters/{table.ada}/menu", f"/campaigns/{table.id}")
    pages += (action_url(table.ada, {"do": "heal"}), f"/characters/{table.ada}/actions")
    for words in ("The Butler", "Override a value"):
        assert any(words in table.gm.get(page).text for page in pages)
        assert not any(words in table.player.get(page).text for page in pages)


def test_a_portrait_shows_on_the_sheet_and_in_the_pdf_of_either_size(table):
    picture = io.BytesIO()
    Image.new("RGB", (900, 700), "teal").save(picture, "JPEG")
    url = f"/characters/{table.ada}"
    refused = table.player.post(f"{url}/portrait/change", files={"file": ("me.jpg", b"not a picture")})
    assert (refused.status_code, 'role="alert"' in refused.text) == (422, True)
    table.player.post(
        f"{url}/portrait/change", files={"file": ("me.jpg", picture.getvalue())}
    ).raise_for_status()
    [source] = re.findall(r'<img src="([^"]+)"', table.other.get(url).text)
    assert table.other.get(source).headers["Content-Type"] == "image/webp"
    for paper, width in (("a4", 595), ("letter", 612)):
        page = PdfReader(io.BytesIO(table.player.get(f"{url}/export/{paper}").content)).pages[0]
        assert (round(page.mediabox.width), "Ada" in page.extract_text(), len(page.images)) == (
            width,
            True,
            1,
        )


def test_a_name_is_harmless_in_a_downloads_header(table):
    ok(table.player.act(table.ada, "describe", name='../"Zoë"'))
    reply = table.player.get(f"/characters/{table.ada}/export/yaml")
    assert reply.headers["Content-Disposition"] == "attachment; filename*=utf-8''..__Zo%C3%AB_.yaml"
    assert "Zoë" in reply.text


def test_settings_are_changed_through_their_form(table):
    url = f"/campaigns/{table.id}/settings"
    answers = {"name": "Friday", "openness": "summary", "limbs": "separate", "starting_money": "1,500.50"}
    wrong = table.gm.post(f"{url}/change", data={**answers, "surgery_wounds": "-1"})
    assert "Wounds from a failed operation: must be at least 0" in wrong.text
    table.gm.post(f"{url}/change", data=answers).raise_for_status()
    assert all(words in table.player.get(url).text for words in ("Friday", "For each side", "1,500.5"))
    assert table.player.get(f"/characters/{table.bob}").status_code == 403
    assert "Health" in table.player.get(f"/campaigns/{table.id}").text.split(f"card-{table.bob}")[1]


def test_the_gm_is_led_through_the_turn_order(table):
    ok(table.gm.act(table.ada, "start_fight", dice=[5, 1]))
    ok(table.gm.act(table.bob, "start_fight", dice=[2, 1]))
    for due in (table.ada, table.bob, table.ada):
        page = table.gm.get(f"/campaigns/{table.id}/fight").text
        [url] = re.findall(r'data-post="([^"]+/fight/next[^"]+)"', page)
        table.gm.post(html.unescape(url)).raise_for_status()
        assert f'data-acting="{due}"' in table.gm.get(f"/campaigns/{table.id}/fight").text


def test_a_latecomer_does_not_reset_the_turn_order_but_a_new_fight_does(table):
    def acting():
        return re.findall(r'data-acting="([^"]+)"', table.gm.get(f"/campaigns/{table.id}/fight").text)

    ok(table.gm.act(table.ada, "start_fight"))
    ok(table.gm.act(table.ada, "next_turn"))
    ok(table.gm.act(table.bob, "start_fight"))
    assert acting() == [table.ada]
    for do in ("end_fight", "start_fight"):
        for character in (table.ada, table.bob):
            ok(table.gm.act(character, do))
    assert acting() == []


def test_a_hidden_npc_is_revealed_from_its_card(table):
    table.gm.character(table.id, name="The Butler", npc=True)
    page = f"/campaigns/{table.id}"
    [url] = re.findall(r'data-post="([^"]+/reveal)"', table.gm.get(page).text)
    table.gm.post(url).raise_for_status()
    assert "The Butler" in table.player.get(page).text
    assert "/reveal" not in table.gm.get(page).text
