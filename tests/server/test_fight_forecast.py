import pytest

import resleeve
from resleeve.server.store.models import CampaignRow, JobRow
from tests.advice.test_fight_forecast import gunner, sniper
from tests.server.running import ok

GAMES = [("eclipse", gunner, "dock-tough"), ("phasesix", sniper, "Gassenschläger")]


def ask(person, campaign, **body):
    return person.api("POST", f"/campaigns/{campaign}/encounter/forecast", body)


@pytest.mark.parametrize(("ruleset", "make", "listed"), GAMES)
def test_a_forecast_is_repeatable_equals_pythons_and_stores_nothing(owner, ruleset, make, listed):
    id = owner.campaign(ruleset)
    hero, foe = (owner.character(id, make(name).to_data(), npc=name == "Foe") for name in ("Hero", "Foe"))
    ok(owner.api("POST", f"/campaigns/{id}/encounter", {"characters": [hero, foe]}))

    def stored():
        row = CampaignRow.objects.get(pk=id)
        return row.seq, row.state, JobRow.objects.count(), owner.document(hero), owner.document(foe)

    before = stored()
    found = ok(ask(owner, id, party=[hero], foes=[foe], fights=40, seed=3))
    assert found["fights"] == 40 and 0 < found["party_wins"] < 1
    assert found["anyone_down"] == pytest.approx(1 - found["party_wins"])
    low, high = found["intervals"]["party_wins"]
    assert low < found["party_wins"] < high and found["margins"]["anyone_dead"] > 0
    party, foes = ([resleeve.Character(owner.document(one))] for one in (hero, foe))
    assert found == resleeve.forecast_fight(party, foes, fights=40, seed=3)
    crowd = ok(ask(owner, id, party=[hero], more_foes=[{"foe": listed, "count": 8}], fights=10))
    assert crowd["party_wins"] < 0.3
    assert stored() == before


def test_refusals_name_their_cause(table, owner):
    elsewhere = owner.character(owner.campaign())
    for body, status, cause in [
        ({"party": []}, 422, "party: needs at least one"),
        ({"foes": []}, 422, "foes: needs at least one"),
        ({"foes": [table.ada]}, 422, "Ada cannot be on both sides"),
        ({"foes": ["nobody"]}, 404, "nobody"),
        ({"foes": [elsewhere]}, 404, elsewhere),
        ({"encounter": "ambush"}, 404, ""),
        ({"fights": 0}, 422, "fights"),
        ({"fights": 10_001}, 422, "at most 10,000"),
        ({"seed": "x"}, 422, "seed"),
        ({"foes": [str(n) for n in range(40)]}, 422, "at most 40"),
        ({"more_foes": [{"foe": "alley-bruiser", "count": 39}]}, 422, "at most 40"),
        ({"more_foes": [{"foe": "dock-tough"}]}, 422, "dock-tough"),
    ]:
        reply = ask(table.gm, table.id, **{"party": [table.ada], "foes": [table.bob], **body})
        assert reply.status_code == status and cause in reply.text, (body, reply.text)
    assert ask(table.player, table.id, party=[table.ada], foes=[table.bob]).status_code == 403
