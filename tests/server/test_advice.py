"""The advice through the API. Who may ask is in `test_routes`."""

import json

import pytest

from tests.server.running import ADA, KESTREL, ok


def test_odds_with_a_surgeon_from_the_party(table):
    doctor = table.other.character(table.id, {**ADA, "name": "Doc", "knowledge": {"medicine": 2}})
    before = table.gm.log(table.id)
    for surgeon in (doctor, "doc"):
        script = [{"do": "install", "implant": {"id": "pin"}, "surgeon": surgeon}]
        found = ok(table.player.api("POST", f"/characters/{table.ada}/odds", {"script": script}))
        assert found["steps"][0]["success"] == pytest.approx(19 / 27)
    assert table.gm.log(table.id) == before


def test_odds_tell_nothing_of_an_npc(table):
    npc = table.gm.character(table.id, name="Moriarty", npc=True)

    def ask(healer):
        return table.player.api(
            "POST", f"/characters/{table.ada}/odds", {"script": [{"do": "heal", "healer": healer}]}
        )

    assert ask("Moriarty").text.replace("Moriarty", "Nobody") == ask("Nobody").text
    ok(table.gm.api("PATCH", f"/characters/{npc}", {"hidden": False}))
    assert ask(npc).status_code == 403


def test_faults_and_refusals(table):
    url = f"/characters/{table.ada}/odds"
    faulty = table.player.api("POST", url, {"script": [{"do": "rest"}, {"do": "cast"}]})
    assert (faulty.status_code, faulty.json()["problems"][0]["place"]) == (422, "script[1].pool")
    huge = table.player.api("POST", url, {"script": [{"do": "roll_dice", "expression": "900d900"}]})
    assert huge.status_code == 409 and "too many ways" in huge.text


def test_a_plan_draws_on_the_homebrew_that_the_asker_may_see(table):
    url = f"/campaigns/{table.id}/homebrew"
    ok(table.gm.api("POST", url, {"implants": [{"name": "Abacus", "effects": {"logic": 20}}]}))
    ok(table.gm.api("POST", url, {"implants": [{"name": "Oracle", "effects": {"logic": 50}}]}, shared=False))
    wish = {"maximize": {"logic": 1}, "budget": 0, "min_energy": -99, "max_energy": 99}
    theirs, gms = (
        ok(who.api("POST", f"/characters/{table.ada}/plan", wish)) for who in (table.player, table.gm)
    )
    assert (theirs["score"], gms["score"]) == (20, 70)
    ok(table.player.act(table.ada, "buy_implant", implant=theirs["implants"][0]["id"]))


def test_a_forecast(owner):
    kestrel = owner.character(owner.campaign("eclipse"), KESTREL, ego={"will": 10})
    body = {"script": [{"do": "shake", "derangement": 2}], "therapist": 11}
    summary = ok(owner.api("POST", f"/characters/{kestrel}/forecast", body))["recovery"]["summary"]
    assert summary["alone"]["mean"] == summary["with_therapist"]["mean"] == pytest.approx(4)


def test_two_gms_cannot_overwrite_each_others_adventure_unasked(owner):
    url = f"/campaigns/{owner.campaign('eclipse')}/advice/adventure/save"

    def save(times, revision, opened=None):
        steps = json.dumps([{"action": {"do": "fright"}, "times": times}])
        query = {"steps": steps, **({"name": opened} if opened else {})}
        return owner.post(url, params=query, data={"name": "Hold", "revision": revision})

    revision = save(1, 0).headers["location"].split("revision=")[1].split("&")[0]
    assert save(2, 0).status_code == 422  # a new one with the same name
    assert save(3, revision, "Hold").status_code == 303
    assert save(4, revision, "Hold").status_code == 409


@pytest.mark.parametrize(
    "steps", ["{", "7", '[{"action": {}}]', '[{"action": {"do": "fright"}, "times": 9999}]']
)
def test_a_mangled_address_is_an_error_page(owner, steps):
    url = f"/campaigns/{owner.campaign('eclipse')}/advice/adventure"
    assert owner.get(url, params={"steps": steps}).status_code == 422
