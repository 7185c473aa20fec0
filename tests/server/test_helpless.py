"""The helpless start nothing, nothing long happens in a fight, and the dying do not rest (C6)."""

import json

import pytest

import resleeve
from tests.server.pages.visitor import Visitor
from tests.server.running import ADA, KESTREL, SPRING, ok, run_command

SPARE = {"id": "spare", "name": "Spare"}


def kestrel(condition=None, **morph):
    conditions = [condition] if condition else []
    return KESTREL | {"morphs": [KESTREL["morphs"][0] | morph | {"conditions": conditions}, SPARE]}


OUT, FIGHTING = kestrel({"kind": "unconscious"}), kestrel() | {"fight": {}}
DYING = ADA | {"wounds": 10, "dying": 5}
ONCE_ALLOWED = [
    (OUT, {"do": "resleeve", "morph": "spare"}),
    (OUT, {"do": "backup"}),
    (kestrel() | {"blows": [{"attacker": "Ann", "weapon": "Knife"}]}, {"do": "resleeve", "morph": "spare"}),
    (OUT, {"do": "relax", "minutes": 10}),
    (OUT, {"do": "roll", "skill": "Stealth"}),
    (OUT, {"do": "new_gear", "name": "Rope", "price": 5}),
    (kestrel({"kind": "coma"}), {"do": "unsleeve"}),
    (kestrel({"kind": "mortally_wounded"}), {"do": "end_day"}),
    (kestrel({"kind": "mortally_wounded"}, injury=30), {"do": "change_health", "injury": -30}),
    (
        kestrel({"kind": "crippled", "location": "arm"}, injury=6),
        {"do": "recover", "condition": "crippled_arm"},
    ),
    (kestrel({"kind": "unconscious"}, fatigue=22), {"do": "recover", "condition": "unconscious"}),
    (FIGHTING, {"do": "backup"}),
    (FIGHTING, {"do": "relax", "minutes": 10}),
    (FIGHTING, {"do": "resleeve", "morph": "spare"}),
    (FIGHTING, {"do": "end_day"}),
    (FIGHTING, {"do": "install", "implant": SPRING, "surgeon": 12}),
    (DYING, {"do": "rest"}),
    (DYING, {"do": "downtime", "days": 2}),
    (DYING, {"do": "set_condition", "condition": "dying", "level": 0}),
    (DYING, {"do": "check", "attribute": "strength"}),
    (DYING, {"do": "start_fight"}),
    (
        ADA | {"unconscious": 1, "implants": [{"name": "Lamp", "activation": "active"}]},
        {"do": "activate", "implant": "lamp"},
    ),
    (ADA | {"fight": {}}, {"do": "end_day"}),
]
ALWAYS_REFUSED = [
    (FIGHTING, {"do": "rest"}),
    (OUT, {"do": "attack", "weapon": "punch"}),
    (kestrel({"kind": "mortally_wounded"}), {"do": "rest"}),
    (ADA | {"fight": {}}, {"do": "rest"}),
    (DYING | {"fight": {}}, {"do": "attack"}),
    (ADA | {"dying": 6}, {"do": "check", "attribute": "strength"}),
]
STILL_POSSIBLE = [
    (OUT, {"do": "rest"}),
    (OUT, {"do": "roll", "attribute": "ht"}),
    (OUT, {"do": "recover", "condition": "unconscious"}),
    (kestrel({"kind": "coma"}, injury=3), {"do": "first_aid", "healer": 12}),
    (KESTREL | {"life": "in_stack", "sleeved": None}, {"do": "buy_morph", "morph": SPARE | {"price": 5}}),
    (DYING, {"do": "next_turn"}),
    (DYING, {"do": "heal", "healer": 3}),
    (DYING, {"do": "describe", "notes": "Farewell"}),
    (ADA | {"unconscious": 2}, {"do": "rest"}),
]


@pytest.fixture
def seated(owner):
    def access(data):
        campaign = owner.campaign(data["ruleset"])
        player = owner.invite(campaign)
        player.campaign_id = campaign
        return player, player.character(campaign, data)

    return access


def ids(case):
    return case.get("do") if isinstance(case, dict) else None


@pytest.mark.parametrize(("data", "action"), ONCE_ALLOWED, ids=ids)
def test_a_player_is_refused_and_a_gms_program_runs_on_with_a_warning(owner, seated, data, action):
    player, id = seated(data)
    url = f"/characters/{id}/actions"
    assert player.api("POST", url, action).status_code == 409
    assert player.api("POST", url, action | {"overrule": True}).status_code == 403
    assert owner.api("POST", url, action | {"overrule": False}).status_code == 409
    assert ok(owner.api("POST", url, action))["events"][-1]["code"] == "common.overruled"
    arguments = {key: value for key, value in action.items() if key != "do"}
    with pytest.warns(UserWarning, match="overrules"):
        assert "overrules" in resleeve.Character(data).act(action["do"], **arguments).log[-1]


@pytest.mark.parametrize(("data", "action"), ALWAYS_REFUSED, ids=ids)
def test_the_gm_overrules_the_rest_by_saying_so(owner, seated, data, action):
    _, id = seated(data)
    assert owner.api("POST", f"/characters/{id}/actions", action).status_code == 409
    events = ok(owner.api("POST", f"/characters/{id}/actions", action | {"overrule": True}))["events"]
    assert [event["code"] for event in events].count("common.overruled") == 1


def test_the_dead_join_no_fight_whoever_asks(owner, seated):
    _, id = seated(ADA | {"dying": 6})
    assert owner.act(id, "start_fight", overrule=True).status_code == 409


@pytest.mark.parametrize(("data", "action"), STILL_POSSIBLE, ids=ids)
def test_what_happens_to_the_helpless_still_does(seated, data, action):
    player, id = seated(data)
    assert "common.overruled" not in str(ok(player.api("POST", f"/characters/{id}/actions", action)))


@pytest.mark.parametrize(
    ("surgeon", "reason"), [(OUT, "Doc is in no state"), (FIGHTING, "Doc is in a fight")]
)
def test_a_surgeon_must_be_free_to_operate(seated, surgeon, reason):
    player, id = seated(kestrel())
    other = player.character(
        player.campaign_id, surgeon, name="Doc", ego={"skills": [{"name": "Surgery", "points": 8}]}
    )
    refused = player.act(id, "install", implant=SPRING, surgeon=other, difficulty=-9)
    assert refused.status_code == 409 and reason in refused.text


@pytest.mark.parametrize("data", [OUT, DYING])
def test_only_the_gm_takes_the_helpless_out_of_a_fight(owner, seated, data):
    player, id = seated(data | {"fight": {}})
    assert player.act(id, "end_fight").status_code == 409
    ok(owner.act(id, "end_fight", overrule=False))


def test_typing_hp_back_does_not_mend_a_limb_without_the_gm(seated):
    player, id = seated(kestrel({"kind": "crippled", "location": "arm"}, injury=6))
    assert player.act(id, "change_health", injury=-9).json()["code"] == "prices.requested"
    ok(player.act(id, "change_health", injury=-2))


def test_a_script_runs_on_with_a_warning(tmp_path):
    (tmp_path / "k.json").write_text(json.dumps(FIGHTING))
    (tmp_path / "script.json").write_text('[{"do": "backup", "label": "a"}]')
    done = run_command("play", tmp_path / "k.json", tmp_path / "script.json", "--json")
    [step] = json.loads(done.stdout)["steps"]
    assert (done.returncode, step["sheet"]["backups"], len(step["warnings"])) == (0, ["a"], 1)
    assert "in a fight" in done.stderr


def test_on_the_pages_the_gm_overrules_by_a_tick(owner, seated):
    player, id = seated(DYING)
    url = f'/characters/{id}/do?a={{"do":"rest"}}'
    assert Visitor(player).send("GET", url).html.select("[name=overrule]") == []
    gm = Visitor(owner)
    dialog = gm.send("GET", url)
    assert "finds no rest" in dialog.text
    refused = gm.submit(dialog)
    assert "finds no rest" in refused.reason
    assert gm.submit(refused, overrule="on").status == 200


def test_a_rest_for_the_party_leaves_the_dying_out(owner, seated):
    player, id = seated(DYING)
    player.character(player.campaign_id, name="Bob")
    gm = Visitor(owner)
    done = gm.submit(gm.send("GET", f'/campaigns/{player.campaign_id}/together?a={{"do":"rest"}}'))
    assert "finds no rest" in done.text and "Bob rests" in done.text
    assert owner.sheet(id)["dying"] == 5
