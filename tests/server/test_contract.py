"""The routes and the command that outside programs rely on, against a real server."""

import pytest

from tests.server.running import ADA, KESTREL, OWNER, ok


def test_the_owners_link_signs_a_browser_in(server):
    browser = server.client()
    assert browser.api("GET", "/campaigns").status_code == 401
    response = browser.get(server.link)
    assert response.status_code == 302
    assert "HttpOnly" in response.headers["set-cookie"]
    assert OWNER not in response.headers["set-cookie"]
    assert browser.campaign()


def test_health_and_the_description_need_no_token(server):
    assert ok(server.client().get("/healthz")) == {"status": "ok"}
    paths = ok(server.client().get("/api/v1/openapi.json"))["paths"]
    assert {"/api/v1/characters/{id}/actions", "/api/v1/campaigns/{id}/events"} <= paths.keys()


def test_an_action_its_replay_and_its_undo(server):
    owner = server.owner
    kestrel = owner.character(owner.campaign("eclipse"), KESTREL)
    first = owner.act(kestrel, "shake", stress=2, key="tap")
    assert ok(first)["sheet"]["stress"] == 2
    ok(owner.act(kestrel, "shake", stress=1))
    assert owner.act(kestrel, "shake", stress=2, key="tap").content == first.content
    assert owner.sheet(kestrel)["stress"] == 3
    assert ok(owner.api("POST", f"/characters/{kestrel}/undo"))["sheet"]["stress"] == 2


def test_bad_input_and_refusals_are_put_into_words(live_table):
    player, ada = live_table.player, live_table.ada
    bad = player.api("POST", f"/campaigns/{live_table.id}/characters", {**ADA, "wonds": 1})
    assert bad.status_code == 422
    assert "wounds" in bad.json()["detail"]
    assert bad.json()["problems"][0]["place"] == "wonds"
    refused = player.act(ada, "check", attribute="endurance", dice=[1])
    assert refused.status_code == 409
    player.headers["Accept-Language"] = "fr-CH, de;q=0.8, en;q=0.7"
    assert "Würfel" in player.act(ada, "check", attribute="endurance", dice=[1]).json()["detail"]
    assert "Würfel" not in refused.json()["detail"]


def test_an_invite_has_a_link_and_a_token(live_table, server):
    link = live_table.player.link
    assert link["url"] == f"{server.url}/join/{link['token']}"
    assert len(link["token"]) >= 32


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/nothing",
        "/api/v1/characters/%00",
        "/api/v1/characters/%ED%A0%80%FF",
        "/api/v1/campaigns/1/events",
    ],
)
def test_what_does_not_exist_is_a_404_in_json(server, path):
    response = server.owner.get(path)
    assert (response.status_code, response.json()["code"]) == (404, "server.not_found")


def test_a_request_without_a_length_arrives_whole(server):
    chunks = iter([b'{"name": "Chunked",', b' "ruleset": "eclipse"}'])
    assert ok(server.owner.post("/api/v1/campaigns", content=chunks))["name"] == "Chunked"
