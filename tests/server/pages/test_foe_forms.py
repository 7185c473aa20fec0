"""The forms for foes and saved encounters, without a browser."""

import pytest

from tests.server.pages.visitor import Visitor, button
from tests.server.test_foes import GHOUL, seated


@pytest.fixture
def eclipse(owner):
    return seated(owner, "eclipse")


def test_a_refused_form_keeps_what_was_typed_and_one_sent_twice_counts_once(eclipse):
    gm = Visitor(eclipse.gm)
    assert "Pick a foe" in gm.submit(gm.send("GET", f"{eclipse.url}/foes")).reason
    refused = gm.submit(gm.send("GET", f"{eclipse.url}/foes?paste=1"), text=GHOUL, more="99", keep="on")
    assert (refused.status, refused.reason) == (422, "How many: must be at most 50")
    made = gm.submit(refused, more="2", name="Wight")
    assert gm.send(*made.request).status == 200
    assert eclipse.names() == ["Wight 1", "Wight 2"]
    assert gm.send("GET", f"{eclipse.url}/foes/found?q=wight").text.count("Wight") == 1
    assert "Wight" not in eclipse.player.api("GET", f"{eclipse.url}/homebrew").text


def test_foes_sent_twice_go_into_an_encounter_once_and_a_count_of_0_takes_them_out(eclipse):
    gm = Visitor(eclipse.gm)
    picker = gm.submit(gm.send("GET", f"{eclipse.url}/encounters"), name="Ü/1")
    saved = gm.send(*gm.submit(picker, foe=eclipse.foe).request)
    assert saved.text.count(eclipse.name) == 1
    assert "No foes yet" in gm.submit(saved, add="", **{"count-0": "0"}).text
    assert "Ü/1" not in gm.press(button(saved.html, "Delete")).text


def test_an_npc_is_duplicated_from_its_menu(eclipse):
    gm, [id] = Visitor(eclipse.gm), eclipse.add(hidden=True).json()["ids"]
    gm.do(button(gm.send("GET", f"/characters/{id}/menu").html, "Duplicate"), count="2")
    assert (len(eclipse.names()), eclipse.names(eclipse.player)) == (3, [])
