"""Effects in a campaign: who may add and lift them, and who learns of them (C3, C5)."""

import json

import pytest

from tests.server.running import ADA, KESTREL, ok

both = pytest.mark.parametrize("base", [ADA, KESTREL], ids=["phasesix", "eclipse"])


@both
def test_the_gms_effect_outlasts_a_players_rest_and_needs_the_gm_to_lift(owner, base):
    id = owner.campaign(base["ruleset"])
    player, other = owner.invite(id, "player"), owner.invite(id, "player")
    mine = player.character(id, base)
    ok(owner.act(mine, "add_effect", name="Curse", minutes=60))
    ok(player.act(mine, "add_effect", name="Tea", rounds=3))
    assert other.act(mine, "add_effect", name="Prank", rounds=1).status_code == 403
    assert player.act(mine, "lift_effect", effect="curse").status_code == 403
    assert player.act(mine, "add_effect", name="Typo", modifiers={"strenght": 1}, rounds=1).status_code == 422
    ok(player.act(mine, "rest"))
    assert [(one["name"], one["minutes"]) for one in player.sheet(mine)["effects"]] == [("Curse", 60)]
    ok(owner.act(mine, "lift_effect", effect="curse"))
    assert ok(owner.api("POST", f"/characters/{mine}/undo"))["sheet"]["effects"][0]["name"] == "Curse"


@both
def test_players_learn_nothing_of_a_revealed_foes_effects(owner, base):
    id = owner.campaign(base["ruleset"])
    player, foe = owner.invite(id, "player"), owner.character(id, base, npc=True, name="Ghoul")
    ok(owner.api("PATCH", f"/characters/{foe}", {"hidden": False}))
    ok(owner.act(foe, "add_effect", name="Brittle", minutes=5))
    seen = player.api("GET", f"/characters/{foe}").text
    ok(owner.api("POST", f"/campaigns/{id}/clock", {"minutes": 5}))
    assert json.dumps(owner.log(id)).count("Brittle") >= 2
    assert "Brittle" not in seen + json.dumps(player.log(id))
