"""Lost replies, lost connections and closed dialogs, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.server.running import ok, wait_for


@pytest.fixture
def ada(server, gm):
    gm.campaign = server.owner.campaign()
    return server.owner.character(gm.campaign, money=100, notes="Old")


def lose_one_reply(device, pattern):
    """The server gets the request, and the page gets no answer."""

    def lose(route):
        route.fetch()
        route.abort()

    device.page.route(pattern, lose, times=1)


@pytest.mark.parametrize("reloading", [False, True])
def test_undo_counts_once(server, gm, ada, reloading):
    for _ in range(3):
        ok(server.owner.act(ada, "change_health", wounds=1))
    gm.open(f"/characters/{ada}")
    lose_one_reply(gm, "**/undo")
    undo, top = gm.page.locator("#sheet-top [data-post]"), gm.page.locator("#sheet-top")
    undo.click()
    expect(gm.page.locator("#toasts")).to_contain_text("No answer")
    expect(top).to_contain_text("8/10")
    if reloading:
        gm.open(f"/characters/{ada}")
    undo.press("Enter")
    expect(gm.page.locator("#toasts")).to_contain_text("already gone through")
    assert server.owner.sheet(ada)["wounds"] == 2
    undo.press("Enter")
    expect(top).to_contain_text("9/10")


def test_next_turn_counts_once(server, gm, ada):
    ok(server.owner.act(ada, "start_fight"))
    gm.open(f"/campaigns/{gm.campaign}/fight")
    lose_one_reply(gm, "**/fight/next?*")
    gm.press("Next turn")
    expect(gm.page.locator(".fighter[aria-current=step]")).to_be_visible()
    expect(gm.page.locator("#toasts")).to_contain_text("No answer")
    with gm.page.expect_response("**/fight/next?*"):
        gm.page.get_by_role("button", name="Next turn").press("Enter")
    assert server.owner.document(ada)["fight"]["round"] == 1


def test_tapping_again_does_not_allow_the_request_that_has_moved_up(server, gm, ada):
    player = server.owner.invite(gm.campaign)
    own = player.character(gm.campaign)
    for name in ("Cheap trick", "Godhood"):
        player.act(own, "buy_item", item={"name": name})
    gm.open(f"/campaigns/{gm.campaign}")
    lose_one_reply(gm, "**/approve")
    gm.press("Allow")
    expect(gm.page.locator("[data-request]")).to_have_count(1)
    expect(gm.page.locator("#toasts")).to_contain_text("No answer")
    gm.page.get_by_role("button", name="Allow").press("Enter")
    expect(gm.page.locator("#toasts")).to_contain_text("already gone through")
    assert [item["name"] for item in player.document(own)["items"]] == ["Cheap trick"]


def test_a_page_whose_catching_up_failed_tries_again(server, gm, ada):
    gm.open(f"/campaigns/{gm.campaign}")
    gm.page.route(f"**/campaigns/{gm.campaign}", lambda route: route.abort(), times=2)
    server.owner.character(gm.campaign, name="Latecomer")
    expect(gm.page.locator(".party")).to_contain_text("Latecomer")
    expect(gm.log).to_contain_text("Latecomer")


def open_notes(device):
    device.press("More")
    device.press("Name and notes")
    return device.dialog.locator("[name=notes]")


def test_a_note_survives_escape_and_a_reload_until_it_is_saved(server, gm, ada):
    gm.open(f"/characters/{ada}")
    open_notes(gm).fill("A long story")
    gm.close()
    expect(gm.page.locator("#toasts")).to_contain_text("Not saved")
    gm.open(f"/characters/{ada}")
    expect(open_notes(gm)).to_have_value("A long story")
    gm.submit()
    wait_for(lambda: server.owner.document(ada)["notes"] == "A long story")
    ok(server.owner.act(ada, "describe", notes="Newer"))
    gm.open(f"/characters/{ada}")
    expect(open_notes(gm)).to_have_value("Newer")


def test_a_draft_overwrites_nobody_unseen_and_can_be_discarded(server, gm, ada):
    gm.open(f"/characters/{ada}")
    open_notes(gm).fill("Mine")
    gm.close()
    ok(server.owner.act(ada, "describe", notes="Theirs"))
    gm.open(f"/characters/{ada}")
    expect(open_notes(gm)).to_have_value("Mine")
    gm.submit()
    expect(gm.dialog).to_contain_text("Theirs")
    gm.close()
    gm.open(f"/characters/{ada}")
    expect(open_notes(gm)).to_have_value("Mine")
    gm.dialog.get_by_role("button", name="Discard it").press("Enter")
    expect(gm.dialog.locator("[name=notes]")).to_have_value("Theirs")
