"""A campaign has one clock (C4)."""

from types import SimpleNamespace

import pytest

from tests.server.running import ADA, KESTREL, ok

REST_MINUTES = {"phasesix": 360, "eclipse": 480}
ROUND_SECONDS = {"phasesix": 5, "eclipse": 1}


@pytest.fixture(params=["phasesix", "eclipse"])
def t(request, owner):
    """Two players and a hidden NPC."""
    ruleset = request.param
    id, data = owner.campaign(ruleset), ADA if ruleset == "phasesix" else KESTREL
    gm, player, other = (owner.invite(id, role) for role in ("gm", "player", "player"))
    mine, theirs = player.character(id, data), other.character(id, data, name="Bob")
    lurker = gm.character(id, data, npc=True, name="Lurker")
    url = f"/campaigns/{id}"

    def clock(who=player):
        return ok(who.api("GET", f"{url}/clock"))

    def skip(minutes, key=None, **more):
        return gm.api("POST", f"{url}/clock", {"minutes": minutes, **more}, key)

    def together(do, who=gm, characters=(mine, theirs), key=None, **arguments):
        body = {"characters": characters, "action": {"do": do, **arguments}}
        return ok(who.api("POST", f"{url}/actions", body, key))["characters"]

    def drug(*characters, **end):
        for one in characters:
            ok(gm.act(one, "add_effect", name="Haze", **end))

    def drugged():
        return [one for one in (mine, theirs, lurker) if gm.sheet(one)["effects"]]

    def undo(do):
        seq = next(one["seq"] for one in gm.log(id, do=do) if one["may_undo"])
        return gm.api("POST", f"{url}/log/{seq}/undo")

    def requests():
        return [one["id"] for one in ok(gm.api("GET", f"{url}/requests"))["requests"]]

    return SimpleNamespace(**locals())


def test_only_the_gm_moves_it_and_a_repeated_key_counts_once(t):
    assert t.clock()["minutes"] == 0
    assert t.player.api("POST", f"{t.url}/clock", {"minutes": 5}).status_code == 403
    assert [ok(t.skip(90, key="once"))["minutes"] for _ in range(2)] == [90, 90]
    assert ok(t.skip(0))["minutes"] == 90
    assert " ".join(t.clock()["text"].split()) == "Day 1, 9:30 AM"


def test_bad_amounts_are_named(t):
    for minutes in (-1, 1.5, "soon", True, None, 10**9):
        reply = t.skip(minutes)
        assert (reply.status_code, "minutes" in reply.json()["detail"]) == (422, True)
    assert t.clock()["minutes"] == 0


def test_the_start_date_may_be_victorian_or_far_off(t):
    def start(text):
        return t.gm.api("PATCH", f"{t.url}/clock", {"start": text})

    ok(t.skip(120))
    assert ok(start("1888-08-31T23:00"))["date"] == "1888-09-01T01:00"
    assert ok(start("9999-12-31"))["date"] == "9999-12-31T10:00"
    assert t.skip(24 * 60).status_code == 409
    for bad in ("31.08.1888", "1888-02-30", "2142-03-01T10:00+02:00", "10000-01-01", 1888, None):
        assert start(bad).status_code == 422
    ok(t.undo("set_start_date"))
    german = t.player.get(f"/api/v1{t.url}/clock", headers={"Accept-Language": "de"})
    assert ok(german)["text"] == "01.09.1888, 01:00 Uhr"


def test_everyone_ages_in_one_step_and_the_hidden_stay_hidden(t):
    t.drug(t.mine, t.lurker, minutes=30)
    t.drug(t.theirs, minutes=60)
    ok(t.skip(29))
    assert len(t.drugged()) == 3
    assert t.gm.log(t.id)[0]["do"] == "move_clock"
    ok(t.skip(1))
    assert t.drugged() == [t.theirs]
    assert "Lurker" not in str(t.player.log(t.id))
    ok(t.undo("move_clock"))
    assert (t.clock()["minutes"], len(t.drugged())) == (29, 3)


def test_a_partys_rest_moves_it_once_and_ages_everyone_once(t):
    minutes = REST_MINUTES[t.ruleset]
    t.drug(t.mine, t.lurker, minutes=minutes + 1)
    for _ in range(2):
        t.together("rest", key="night")
    assert (t.clock()["minutes"], t.drugged()) == (minutes, [t.mine, t.lurker])
    ok(t.skip(1))
    assert t.drugged() == []
    ok(t.undo("move_clock"))
    ok(t.undo("rest"))
    assert t.clock()["minutes"] == 0


def test_a_rest_and_the_end_of_the_day_make_one_night(t):
    ok(t.skip(14 * 60))
    t.together("rest")
    t.together("end_day")
    assert t.clock()["minutes"] == 24 * 60
    t.together("downtime", days=3)
    assert t.clock()["minutes"] == 4 * 24 * 60


def test_a_characters_own_rest_moves_nothing(t):
    t.drug(t.mine, minutes=5)
    ok(t.player.act(t.mine, "rest"))
    ok(t.gm.act(t.mine, "end_day"))
    t.together("rest", t.player, [t.mine])
    assert (t.clock()["minutes"], t.drugged()) == (0, [t.mine])


def test_minutes_pass_in_a_fight_only_if_the_gm_insists(t):
    ok(t.gm.api("POST", f"{t.url}/encounter", {"characters": [t.mine]}))
    assert t.skip(10, overrule=False).status_code == 409
    assert all("refused" in one for one in t.together("rest", overrule=False).values())
    assert t.clock()["minutes"] == 0
    assert ok(t.skip(10))["minutes"] == 10
    assert t.gm.log(t.id)[0]["events"][-1]["code"] == "common.overruled"


@pytest.mark.parametrize("released", [False, True])
def test_rounds_age_those_outside_the_fight_too(t, released):
    def next_round():
        if released:
            return ok(t.player.act(t.mine, "next_turn"))
        turn = ok(t.player.api("GET", f"{t.url}/encounter"))
        return ok(t.player.api("POST", f"{t.url}/encounter/next", {"from": t.mine, "round": turn["round"]}))

    if released:
        ok(t.player.act(t.mine, "start_fight"))
        next_round()
    else:
        ok(t.gm.api("POST", f"{t.url}/encounter", {"characters": [t.mine]}))
    t.drug(t.theirs, t.lurker, rounds=2)
    before = t.clock()["seconds"]
    next_round()
    assert t.drugged() == [t.theirs, t.lurker]
    next_round()
    assert (t.drugged(), t.clock()["seconds"] - before) == ([], 2 * ROUND_SECONDS[t.ruleset])
    ok(t.undo("next_turn"))
    assert t.drugged() == [t.theirs, t.lurker]


def test_entries_and_backups_carry_the_date_also_in_a_copy(t, owner):
    ok(t.gm.api("PATCH", f"{t.url}/clock", {"start": "2142-03-01T23:30"}))
    ok(t.skip(60))
    if t.ruleset == "eclipse":
        assert ok(t.player.act(t.mine, "backup"))["result"]["label"] == "2142-03-02"
    copy = ok(owner.post("/api/v1/imports", content=owner.api("GET", f"{t.url}/export").content))["id"]
    assert ok(owner.api("GET", f"/campaigns/{copy}/clock")) == t.clock()
    for id in (t.id, copy):
        dates = [entry["date"] for entry in owner.log(id)]
        assert list(dict.fromkeys(dates)) == ["2142-03-02T00:30", "2142-03-01T23:30", None]


def keep_time(t):
    assert ok(t.gm.api("GET", t.url))["options"]["gm_keeps_time"] is False
    ok(t.gm.api("PATCH", t.url, {"options": {"gm_keeps_time": True}}))


def test_where_the_gm_keeps_time_players_ask(t):
    keep_time(t)
    for do in ("rest", "end_day", "end_day", "downtime"):
        assert t.player.act(t.mine, do).status_code == 403
    rest, day, _ = t.requests()
    assert t.clock()["minutes"] == 0
    ok(t.gm.api("POST", f"{t.url}/requests/{day}/approve"))
    assert t.clock()["minutes"] == 24 * 60
    t.together("rest")
    assert len(t.requests()) == 1 and rest not in t.requests()


def test_equal_requests_are_granted_as_one_passing_of_time(t):
    keep_time(t)
    t.drug(t.mine, t.theirs, t.lurker, minutes=2 * 24 * 60 + 1)
    t.player.act(t.mine, "downtime", days=2)
    t.other.act(t.theirs, "downtime", days=3)
    t.other.act(t.theirs, "downtime", days=2)
    first, longer, _ = t.requests()
    for _ in range(2):
        ok(t.gm.api("POST", f"{t.url}/requests/{first}/approve", key="once", together=True))
    assert (t.requests(), t.clock()["minutes"], len(t.drugged())) == ([longer], 2 * 24 * 60, 3)
    assert len(t.gm.log(t.id, do="downtime")) == 2
    ok(t.undo("downtime"))
    assert t.clock()["minutes"] == 0
