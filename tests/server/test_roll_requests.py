"""The GM asks for a roll, and each character answers once."""

import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from resleeve.server import limits
from tests.server.running import ADA, KESTREL, ok

FRIGHT = {"do": "fright", "modifier": -2}
CHECK = {"do": "check", "attribute": "endurance", "difficulty": 1}


def seat(owner, ruleset="eclipse", **changes):
    id, data = owner.campaign(ruleset), {**(KESTREL if ruleset == "eclipse" else ADA), **changes}
    gm, player, other = (owner.invite(id, role) for role in ("gm", "player", "player"))
    mine, theirs = player.character(id, data), other.character(id, data, name="Bob")
    url = f"/campaigns/{id}/roll-requests"

    def ask(action, **more):
        return ok(gm.api("POST", url, {"action": action, **more}))["id"]

    def answer(who, request, character=mine, **arguments):
        return who.api("POST", f"{url}/{request}/answers", {"character": character, "arguments": arguments})

    def answers(who=gm):
        return [one["answers"] for one in ok(who.api("GET", url))["requests"]]

    return SimpleNamespace(**locals())


@pytest.mark.parametrize(("ruleset", "action"), [("eclipse", FRIGHT), ("phasesix", CHECK)])
def test_everyone_is_asked_and_the_answers_gather(owner, ruleset, action):
    t = seat(owner, ruleset)
    t.gm.character(t.id, t.data, npc=True, name="Ghoul")
    request = t.ask(action)
    [[waiting]] = t.answers(t.player)
    assert (waiting["character"], waiting["answered"]) == (t.mine, False)
    assert 0 < waiting["chance"] < 1
    [own] = ok(t.answer(t.player, request))["answers"]
    assert own["events"][0]["faces"]
    assert [(one["answered"], one["events"]) for one in t.answers()[0]] == [
        (True, own["events"]),
        (False, []),
    ]
    ok(t.answer(t.gm, request, t.theirs))
    assert [one["answered"] for one in t.answers()[0]] == [True, True]


def test_the_modifier_is_the_gms(owner):
    t = seat(owner)
    request = t.ask({"do": "roll", "attribute": "per", "modifier": -4})
    for cheat in ({"modifier": 5}, {"attribute": "iq"}, {"do": "fright"}, {"overrule": True}):
        assert t.answer(t.player, request, **cheat).status_code == 422
    assert t.answer(t.player, request, dice=[1, 2]).status_code == 409
    [event] = ok(t.answer(t.player, request, dice=[3, 3, 3]))["answers"][0]["events"]
    assert (event["tone"], event["faces"]) == ("bad", [3, 3, 3])
    assert "− 4 modifier" in event["why"][0]


def test_each_answers_once_however_often_they_tap(live_table):
    t, url = live_table, f"/campaigns/{live_table.id}/roll-requests"
    request = ok(t.gm.api("POST", url, {"action": CHECK}))["id"]

    def tap(who):
        return ok(who.api("POST", f"{url}/{request}/answers", {"character": t.ada}))["answers"][0]["events"]

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(tap, [t.player, t.gm] * 3))
    assert replies == [replies[0]] * 6
    assert len(t.gm.log(t.id, do="check")) == 1


def test_only_the_gm_asks_and_only_the_asked_answer(owner):
    t = seat(owner)
    assert t.player.api("POST", t.url, {"action": FRIGHT}).status_code == 403
    request = t.ask(FRIGHT, characters=[t.mine])
    assert t.answers(t.other) == []
    assert t.answer(t.other, request).status_code == 403
    assert t.answer(t.other, request, t.theirs).status_code == 409
    assert t.player.api("DELETE", f"{t.url}/{request}").status_code == 403


@pytest.mark.parametrize(
    ("ruleset", "action"),
    [("eclipse", {**FRIGHT, "modifier": -7}), ("phasesix", {**CHECK, "difficulty": -7})],
)
def test_a_secret_request_shows_neither_modifier_odds_nor_result(owner, ruleset, action):
    t = seat(owner, ruleset)
    request = t.ask(action, secret=True)
    blank = {"character": t.mine, "answered": False, "chance": None, "refused": None, "events": []}
    assert t.answers(t.player) == [[blank]]
    assert t.answer(t.player, request, dice=[6, 6, 6]).status_code == 403
    for _ in range(2):
        reply = ok(t.answer(t.player, request))
        assert (reply["action"], reply["answers"]) == (None, [{**blank, "answered": True}])
    assert [entry for entry in t.player.log(t.id) if entry["kind"] == "action"] == []
    assert not {"last_roll", "frights", "-7"} & set(json.dumps(t.player.document(t.mine)).split('"'))
    assert t.answers()[0][0]["events"][0]["faces"]


def test_a_secret_roll_that_cannot_be_made_tells_only_the_gm_why(owner):
    t = seat(owner)
    t.gm.override(t.theirs, "per", 20)
    request = t.ask({"do": "roll", "attribute": "per", "modifier": -12}, secret=True)
    assert ok(t.answer(t.player, request))["answers"][0]["events"] == []
    [refusal] = t.answers()[0][0]["events"]
    assert refusal["code"] == "gurps_play.hopeless"


def test_undo_takes_back_an_answer_a_withdrawal_and_the_request(owner):
    t = seat(owner)

    def undo_latest():
        seq = next(entry["seq"] for entry in t.gm.log(t.id) if entry["may_undo"])
        ok(t.gm.api("POST", f"/campaigns/{t.id}/log/{seq}/undo"))

    request = t.ask(FRIGHT)
    ok(t.answer(t.player, request))
    assert t.player.api("POST", f"/characters/{t.mine}/undo").status_code == 403
    ok(t.gm.api("DELETE", f"{t.url}/{request}"))
    assert (t.answers(), t.answer(t.other, request, t.theirs).status_code) == ([], 409)
    undo_latest()
    assert [one["answered"] for one in t.answers()[0]] == [True, False]
    undo_latest()
    assert [one["answered"] for one in t.answers()[0]] == [False, False]
    undo_latest()
    assert t.answers() == []


def test_luck_spent_on_an_answer_replaces_it(owner):
    t = seat(owner, "phasesix", attributes={"endurance": 2})
    ok(t.gm.act(t.mine, "give_destiny_dice", count=2))
    ok(t.answer(t.player, t.ask(CHECK), dice=[1, 1]))
    ok(t.player.act(t.mine, "reroll", destiny=True, dice=[5, 5]))
    ok(t.player.act(t.mine, "check", attribute="endurance", dice=[2, 2]))
    ok(t.player.act(t.mine, "reroll", destiny=True, dice=[3, 3]))
    assert t.answers()[0][0]["events"][-1]["faces"] == [5, 5]


@pytest.mark.parametrize(
    ("body", "status", "told"),
    [
        ({"action": {"do": "rest"}}, 422, "fright, roll"),
        ({"action": {"do": "fright", "dice": [1, 1, 1]}}, 422, "action.dice"),
        ({"action": {"do": "fright", "modifier": "much"}}, 422, "action.modifier"),
        ({"action": {}}, 422, "action.do"),
        ({"action": FRIGHT, "characters": ["nobody"]}, 422, "nobody"),
        ({"action": FRIGHT, "characters": []}, 422, "characters"),
        ({"action": {"do": "roll", "skill": "Stelth"}}, 409, "Stealth"),
    ],
)
def test_a_bad_request_names_its_cause(owner, body, status, told):
    t = seat(owner)
    reply = t.gm.api("POST", t.url, body)
    assert (reply.status_code, told in reply.text) == (status, True), reply.text


def test_a_repeated_key_asks_once_and_open_requests_are_limited(owner):
    t = seat(owner)
    first, again = (ok(t.gm.api("POST", t.url, {"action": FRIGHT}, key="k"))["id"] for _ in range(2))
    assert first == again
    for _ in range(limits.ROLL_REQUESTS - 1):
        t.ask(FRIGHT)
    assert t.gm.api("POST", t.url, {"action": FRIGHT}).status_code == 409
    ok(t.gm.api("DELETE", f"{t.url}/{first}"))
    t.ask(FRIGHT)


def test_someone_who_cannot_roll_keeps_no_request_open(owner):
    t = seat(owner)
    t.gm.override(t.theirs, "per", 1)
    for _ in range(limits.ROLL_REQUESTS + 1):
        ok(t.answer(t.player, t.ask({"do": "roll", "attribute": "per"})))
    assert len(t.answers()) < limits.ROLL_REQUESTS
    assert t.answers()[-1][1]["refused"]


def test_a_request_survives_export_and_import(owner):
    t = seat(owner)
    ok(t.answer(t.player, t.ask(FRIGHT)))
    exported = owner.api("GET", f"/campaigns/{t.id}/export").content
    copy = ok(owner.post("/api/v1/imports", content=exported))["id"]
    [request] = ok(owner.api("GET", f"/campaigns/{copy}/roll-requests"))["requests"]
    assert [one["events"] for one in request["answers"]] == [one["events"] for one in t.answers()[0]]
    assert t.mine not in json.dumps(request)
