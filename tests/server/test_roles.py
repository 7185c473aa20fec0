"""Who may do what, and how people come and go."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from resleeve.server import limits
from resleeve.server.errors import NotSignedIn
from resleeve.server.services import sign_in, tokens
from resleeve.server.services.access import Visitor
from resleeve.server.store.models import TokenRow
from resleeve.server.web.requests import COOKIE
from tests.server.running import OWNER, SPRING, ok, seat_a_table


def member_of(client, campaign):
    return ok(client.api("GET", f"/campaigns/{campaign}"))["member"]


def test_a_player_changes_only_their_own_character(table):
    ok(table.player.act(table.ada, "describe", notes="mine"))
    assert table.player.act(table.bob, "describe", notes="theirs").status_code == 403
    assert table.player.act(table.ada, "give_money", amount=5).status_code == 403
    ok(table.gm.act(table.ada, "give_money", amount=5))


@pytest.mark.parametrize(
    ("openness", "sheet", "in_log", "reasons"),
    [("sheet", 200, True, True), ("summary", 403, True, False), ("nothing", 403, False, False)],
)
def test_the_gm_decides_what_players_see_of_each_other(owner, openness, sheet, in_log, reasons):
    table = seat_a_table(owner, openness=openness)
    ok(table.other.act(table.bob, "check", attribute="endurance"))
    for viewer in (table.player, table.spectator):
        assert viewer.api("GET", f"/characters/{table.bob}").status_code == sheet
        assert viewer.api("GET", f"/characters/{table.bob}/document").status_code == sheet
        checks = viewer.log(table.id, do="check")
        assert bool(checks) == in_log
        assert any(event["why"] for entry in checks for event in entry["events"]) == reasons
    assert table.other.log(table.id, do="check")[0]["events"][0]["why"]


def test_a_player_may_borrow_only_skills_that_they_can_see(owner):
    for openness, status in (("summary", 200), ("nothing", 403)):
        table = seat_a_table(owner, openness=openness)
        response = table.player.act(table.ada, "install", implant=SPRING, surgeon="bob")
        assert response.status_code == status, response.text


def test_a_character_of_another_campaign_cannot_be_reached(table, owner):
    stranger = seat_a_table(owner).ada
    assert table.gm.act(table.ada, "install", implant=SPRING, surgeon=stranger).status_code == 409
    together = {"characters": [stranger], "action": {"do": "give_money", "amount": 1}}
    assert (
        "refused"
        in ok(table.gm.api("POST", f"/campaigns/{table.id}/actions", together))["characters"][stranger]
    )


def test_one_browser_sits_at_several_tables_and_its_old_cookie_dies(table, owner, browser, client):
    second = seat_a_table(owner)
    phone = browser(table.player.link["url"])
    first_cookie = phone.cookies[COOKIE]
    browser(second.spectator.link["url"], device=phone)
    roles = {one["id"]: one["role"] for one in ok(phone.api("GET", "/campaigns"))["campaigns"]}
    assert roles == {table.id: "player", second.id: "spectator"}
    assert client(first_cookie).api("GET", "/campaigns").status_code == 401


def test_an_invite_is_reusable_until_revoked_and_who_joined_stays(table, browser):
    link = table.player.link
    mira, noor = browser(link["url"], "Mira"), browser(link["url"], "Noor")
    assert noor.act(mira.character(table.id), "rest").status_code == 403
    ok(table.gm.api("DELETE", f"/campaigns/{table.id}/invites/{link['id']}"))
    with pytest.raises(NotSignedIn):
        browser(link["url"], "Late")
    assert table.player.api("GET", f"/campaigns/{table.id}").status_code == 401
    ok(mira.api("GET", f"/campaigns/{table.id}"))


def test_joining_twice_makes_one_member(table, browser):
    phone = browser(table.player.link["url"], "Mira")
    browser(table.spectator.link["url"], "Mira again", device=phone)
    tapped = [sign_in.join(sign_in.Browser(Visitor()), table.player.token, "Noor", key="k") for _ in "ab"]
    assert tapped[0].access.member == tapped[1].access.member
    members = ok(table.gm.api("GET", f"/campaigns/{table.id}/members"))["members"]
    assert [(one["name"], one["role"]) for one in members if one["name"]] == [
        ("Mira", "player"),
        ("Noor", "player"),
    ]


def test_a_lost_phone_is_locked_out_and_its_character_comes_back(table, browser):
    lost = browser(table.player.link["url"])
    character = lost.character(table.id)
    [device] = ok(table.gm.api("GET", f"/campaigns/{table.id}/devices"))["devices"]
    ok(table.gm.api("DELETE", f"/campaigns/{table.id}/devices/{device['id']}"))
    assert lost.act(character, "rest").status_code == 401
    link = ok(table.gm.api("POST", f"/campaigns/{table.id}/members/{device['member']}/recovery"))
    ok(browser(link["url"]).act(character, "rest"))
    with pytest.raises(NotSignedIn):
        browser(link["url"])


def test_a_recovery_link_expires_and_is_no_bearer_token(table, browser, client):
    member = browser(table.player.link["url"]).access.member_id
    link = ok(table.gm.api("POST", f"/campaigns/{table.id}/members/{member}/recovery"))
    assert client(link["token"]).api("GET", "/campaigns").status_code == 401
    TokenRow.objects.filter(pk=link["id"]).update(expires=timezone.now() - timedelta(seconds=1))
    with pytest.raises(NotSignedIn):
        browser(link["url"])


def test_roles_and_characters_change_hands(table):
    me, url = member_of(table.player, table.id), f"/campaigns/{table.id}/members"
    assert table.player.api("PATCH", f"{url}/{me}", {"role": "gm"}).status_code == 403
    assert ok(table.player.api("PATCH", f"{url}/{me}", {"name": "Mira"}))["name"] == "Mira"
    ok(table.gm.api("PATCH", f"/characters/{table.bob}", {"owner": me}))
    ok(table.player.act(table.bob, "rest"))
    assert table.other.act(table.bob, "rest").status_code == 403
    ok(table.gm.api("PATCH", f"{url}/{me}", {"role": "spectator"}))
    assert table.player.act(table.bob, "rest").status_code == 403
    ok(table.gm.api("DELETE", f"{url}/{me}"))
    assert table.player.api("GET", f"/characters/{table.bob}").status_code == 401
    assert ok(table.gm.api("GET", f"/characters/{table.bob}"))["owner"] is None


def test_no_token_is_stored_as_it_is(table, browser):
    secrets = [table.gm.token, browser(table.player.link["url"]).cookies[COOKIE], tokens.owner_token()]
    dump = "\n".join(connection.connection.iterdump())
    assert table.id in dump
    assert not [secret for secret in secrets if secret in dump]


def test_failed_sign_ins_are_limited_without_locking_anyone_out(table, owner, client, browser):
    statuses = [
        client(f"guess{n}").api("GET", "/campaigns").status_code for n in range(limits.FAILED_SIGN_INS + 1)
    ]
    assert statuses == [401] * limits.FAILED_SIGN_INS + [429]
    assert client().get("/owner/guess").status_code == 429
    for signed_in in (owner, table.player, browser(table.player.link["url"]), browser(f"/owner/{OWNER}")):
        ok(signed_in.api("GET", f"/campaigns/{table.id}"))


def test_a_short_owner_token_cannot_be_guessed_past_the_limit(monkeypatch):
    monkeypatch.setattr(tokens, "config", lambda: type("Config", (), {"owner_token": "secret"}))
    attempts = tokens.Attempts()
    for _ in range(limits.FAILED_SIGN_INS):
        attempts.failed("guesser")
    assert not attempts.is_chosen_owner_token("secret", "guesser")
    assert attempts.is_chosen_owner_token("secret", "elsewhere")


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "http://127.0.0.1:81", "null", None])
def test_another_site_cannot_use_the_cookie(table, browser, origin):
    phone = browser(table.gm.link["url"])
    before = table.gm.log(table.id)
    del phone.headers["Origin"]
    phone.headers.update({"Origin": origin} if origin else {})
    assert phone.act(table.ada, "give_money", amount=1).status_code == 403
    assert phone.post(f"/characters/{table.ada}/delete").status_code == 403
    assert table.gm.log(table.id) == before
