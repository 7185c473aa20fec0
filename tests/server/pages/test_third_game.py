"""A game that `src/` knows nothing of plays through Python, the command line, the API and the pages.

The games are read once in a process, so everything here runs in a process of its own.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server.pages.devices import LAPTOP
from tests.server.pages.visitor import Visitor, address, button, buttons, fields, soup, words
from tests.server.running import COMMAND, Server, ok

ROOT = Path(__file__).parents[3]
ENVIRONMENT = {
    "RESLEEVE_GAMES": "tests.toy_game",
    "PYTHONPATH": os.pathsep.join([str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]),
}
INA = {"ruleset": "lighthouse", "name": "Ina"}
SESSION = """
>>> import resleeve
>>> ina = resleeve.new("lighthouse", "Ina")
>>> ina.sheet["nerve"], "signal" in ina.legal_actions
(4, False)
>>> ina.act("signal")
Traceback (most recent call last):
resleeve.core.errors.Refused: Ina has no light.
>>> print(ina.act("light"))
The lamp burns.
>>> "signal" in ina.legal_actions
True
>>> ina.act("signal", dice=[4]).result, ina.sheet["ships"]
({'roll': 4, 'success': True}, 1)
>>> ina.undo()
>>> ina.sheet["ships"], ina == ina.copy(), "Nerve" in ina._repr_html_()
(0, True, True)
>>> round(resleeve.odds(ina, [{"do": "signal", "distance": 1}])["steps"][0]["success"], 6)
0.5
>>> table = resleeve.Table(resleeve.Character(ina.to_data()), options={"fog": True})
>>> table["Ina"].sheet["nerve"], table.act("Ina", "storm").result, table["Ina"].sheet["lit"]
(3, {}, False)
"""


def run(*command):
    return subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=120, env=os.environ | ENVIRONMENT
    )


@pytest.fixture(scope="module")
def coast(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lighthouse") / "data", environment=ENVIRONMENT) as server:
        yield server


def test_the_source_does_not_know_the_game():
    files = [
        one for one in (ROOT / "src").rglob("*") if one.suffix in (".py", ".html", ".toml", ".css", ".js")
    ]
    assert files
    assert [one for one in files if "lighthouse" in one.read_text(encoding="utf-8")] == []


def test_in_python(tmp_path):
    (tmp_path / "session.txt").write_text(SESSION, encoding="utf-8")
    done = run(sys.executable, "-m", "doctest", tmp_path / "session.txt")
    assert done.returncode == 0, done.stdout + done.stderr


def test_on_the_command_line(tmp_path):
    def resleeve(*arguments, status=0):
        done = run(*COMMAND, *arguments)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    file, script = tmp_path / "ina.json", tmp_path / "script.json"
    file.write_text(json.dumps(INA))
    script.write_text(json.dumps([{"do": "light"}, {"do": "signal"}]))
    assert "Ina has no light." in resleeve("act", file, "signal", status=1)
    assert json.loads(resleeve("odds", file, script, "--json"))["steps"][1]["success"] == pytest.approx(4 / 6)
    resleeve("play", file, script, "--seed", 1)
    resleeve("act", file, "light")
    assert "Ein Schiff findet den Hafen." in resleeve("act", file, "signal", "dice=2", "--language", "de")
    assert json.loads(resleeve("sheet", file, "--json"))["ships"] == 1
    assert "burning" in resleeve("sheet", file)
    assert "Blow the lamp out" in resleeve("actions", "lighthouse", "storm")
    resleeve("export", file, "--to", "pdf", "-o", tmp_path / "ina.pdf")
    assert (tmp_path / "ina.pdf").read_bytes().startswith(b"%PDF")


def test_through_the_api(coast):
    campaign = coast.owner.campaign("lighthouse", options={"fog": True})
    player = coast.owner.invite(campaign)
    ina = player.character(campaign, INA)
    assert player.sheet(ina)["nerve"] == 3
    refused = player.act(ina, "signal")
    assert (refused.status_code, "Ina has no light." in refused.text) == (409, True)
    ok(player.act(ina, "light"))
    assert player.act(ina, "storm").status_code == 403
    assert player.act(ina, "signal", distance=4).status_code == 422
    played = ok(player.act(ina, "signal", dice=[3]))
    assert (played["result"], played["sheet"]["ships"]) == ({"roll": 3, "success": True}, 1)
    assert not ok(coast.owner.act(ina, "storm"))["sheet"]["lit"]
    assert ok(coast.owner.api("POST", f"/characters/{ina}/undo"))["sheet"]["lit"]
    assert "A ship finds the harbour." in json.dumps(player.log(campaign))
    assert '"storm"' in coast.owner.get("/api/v1/openapi.json").text


def went_on(visitor, dialog, **answers):
    """Sends a dialog's form, and opens the page that it leads to."""
    form = dialog.form
    reply = visitor.client.post(form["hx-post"], data=fields(form) | answers, headers={"HX-Request": "true"})
    return visitor.open(reply.headers["HX-Redirect"])


@pytest.fixture
def evening(coast):
    """The GM on the page of a new campaign, and a player on the sheet of her new keeper."""
    gm = Visitor(coast.client(coast.owner_token))
    card = gm.open("/").select_one("section[data-game=lighthouse]")
    assert "Keep the lamp burning." in words(card)
    went_on(gm, gm.press(button(card, "New campaign")), name="North Cape", fog="on")
    player = Visitor(coast.owner.invite(gm.path.rpartition("/")[2]))
    went_on(player, player.press(button(player.open(gm.path), "New character")), name="Ina")
    return gm, player


def test_on_the_pages(evening):
    gm, player = evening
    assert "Nerve 3 50 %" in words(player.page)
    assert "Storm" not in words(player.page) + player.press(player.page.select_one("[data-open$=menu]")).text
    refused = player.do(button(player.page, "Nerve"))
    assert (refused.status, refused.reason) == (409, "Ina has no light.")

    assert "The lamp burns." in player.do(button(player.page, "Light the lamp")).text
    dialog = player.press(button(player.open(player.path), "Nerve"))
    assert words(dialog.html.select_one(".stakes b")) == "50 %"
    assert "A ship finds the harbour." in player.submit(dialog, distance="1", dice="2").text
    assert "Ships 1" in words(player.open(player.path))

    storm = button(gm.open(gm.path).select_one("[data-section=tools]"), "Storm")
    assert player.press(storm).status == 403
    assert "The storm blows the lamp out." in gm.do(storm).text
    assert "Lamp out" in words(player.open(player.path))
    assert gm.press(button(gm.open(gm.path).select_one("#log"), "Undo")).status == 200
    assert "Lamp burning" in words(player.open(player.path))

    player.client.cookies.set("language", "de")
    assert "Ein Schiff findet den Hafen." in words(player.open(player.path).select_one("#log"))


def test_a_campaign_is_exported_and_imported(evening):
    gm, player = evening
    player.do(button(player.page, "Light the lamp"))
    exported = gm.client.get(f"{gm.path}/export").content
    reply = gm.client.post("/import", files={"file": ("cape.zip", exported)})
    copy = gm.open(reply.headers["Location"])
    assert "The lamp burns." in words(copy.select_one("#log"))
    sheet = copy.select_one(".party h3 a")["href"]
    assert sheet != player.path
    assert "Lamp burning" in words(gm.open(sheet))


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_link_and_dialog_that_is_offered_opens(evening, language):
    for visitor in evening:
        visitor.client.cookies.set("language", language)
        seen, waiting = {"/"}, [visitor.path]
        while waiting:
            if (url := waiting.pop()) in seen:
                continue
            seen.add(url)
            reply = visitor.client.get(url, follow_redirects=True)
            assert reply.status_code == 200, url
            if reply.headers["Content-Type"].startswith("text/html"):
                page = soup(reply.text)
                waiting += [link["href"] for link in page.select("a[href^='/']")]
                waiting += [address(one) for one in buttons(page) if one.has_attr("data-open")]
        assert any("/advice" in url for url in seen)
        assert any("/export/a4" in url for url in seen)


def test_in_a_browser(coast, device):
    gm = device(LAPTOP, coast.url).open(coast.link)
    gm.press("New campaign", gm.page.locator("section[data-game=lighthouse]"))
    gm.submit(name="South Cape")
    gm.page.wait_for_url("**/campaigns/*")
    invited = coast.owner.invite(gm.listening().page.url.rpartition("/")[2])
    phone = device(url=coast.url, locale="de-DE").join(invited.link["url"], "Mira")
    phone.press("Neuer Charakter")
    phone.submit(name="Ina")
    phone.page.wait_for_url("**/characters/*")
    phone.listening().press("Lampe anzünden")
    phone.submit()
    expect(phone.section("lamp")).to_contain_text("brennt")
    phone.press("Nerven")
    expect(phone.dialog.locator(".stakes b")).to_contain_text("67")
    phone.fill(distance=1)
    expect(phone.dialog.locator(".stakes b")).to_contain_text("50")
    phone.submit(dice=3)
    expect(gm.log).to_contain_text("A ship finds the harbour.")
    phone.close()
    gm.press("Storm")
    gm.submit()
    expect(phone.section("lamp")).not_to_contain_text("brennt")
    gm.press("Undo")
    expect(phone.section("lamp")).to_contain_text("brennt")
    assert phone.serious_findings() == []
