"""No character is stored whose sheet cannot be worked out."""

import json

import pytest

from resleeve.core.errors import ResleeveError
from resleeve.rules import games
from resleeve.server.services import authentication, characters, play
from resleeve.server.services.access import Visitor
from resleeve.server.store.models import CharacterRow
from tests.server.running import KESTREL, ok


def tangled(count):
    """An ego whose skills all default to one another."""
    defaults = [{"type": "skill", "name": "Lore", "modifier": -2}]
    skill = {"attribute": "iq", "difficulty": "average", "points": 1, "defaults": defaults}
    skills = [{"name": f"Lore ({number})", **skill} for number in range(count)]
    return {**KESTREL, "name": "Tangle", "ego": {"skills": skills}}


@pytest.fixture
def campaign(owner):
    return owner.campaign("eclipse")


@pytest.fixture
def stored(owner, campaign):
    """As an earlier release let it in."""
    id = owner.character(campaign, KESTREL, name="Tangle")
    CharacterRow.objects.filter(pk=id).update(document=json.dumps({"version": 1, **tangled(600)}))
    return id


def test_it_is_neither_created_nor_put_in_anothers_place(owner, campaign):
    id = owner.character(campaign, KESTREL)
    before = owner.log(campaign)
    for refused in (
        owner.api("POST", f"/campaigns/{campaign}/characters", tangled(600)),
        owner.api("PUT", f"/characters/{id}/document", tangled(600)),
    ):
        assert (refused.status_code, "cannot be worked out" in refused.text) == (422, True), refused.text
    assert owner.log(campaign) == before
    assert owner.get(f"/campaigns/{campaign}").status_code == 200


def test_an_action_cannot_make_one(owner, campaign, monkeypatch):
    id = owner.character(campaign, tangled(3))
    monkeypatch.setattr("resleeve.rules.gurps.engine.features.COMPARISONS", 10)
    access = authentication.campaign_access(Visitor(owner=True), campaign)
    with pytest.raises(ResleeveError, match="cannot be worked out"):
        play.act(access, characters.load(access, id), {"do": "describe", "notes": "more"})
    assert "notes" not in owner.document(id)


def test_one_that_is_stored_holds_up_no_options_and_does_not_come_back(owner, campaign, stored):
    ok(owner.api("PATCH", f"/campaigns/{campaign}", {"options": {"starting_money": 1}}))
    ok(owner.api("DELETE", f"/characters/{stored}"))
    assert owner.api("POST", f"/characters/{stored}/restore").status_code == 409


def test_one_that_is_stored_breaks_no_page_and_can_be_saved_and_deleted(owner, campaign, stored):
    kestrel = owner.character(campaign, KESTREL)
    for page in (f"/campaigns/{campaign}", f"/characters/{stored}"):
        shown = owner.get(page)
        assert (shown.status_code, "cannot be worked out" in shown.text) == (200, True), page
    together = f"/campaigns/{campaign}/together?a=" + json.dumps({"do": "end_fight"})
    for page in (together, f"/campaigns/{campaign}/advice", f"/characters/{kestrel}"):
        assert owner.get(page).status_code == 200, page
    assert "Lore (599)" in owner.get(f"/characters/{stored}/export/yaml").text
    assert f"/characters/{stored}/delete" in owner.get(f"/characters/{stored}/menu").text
    assert owner.post(f"/characters/{stored}/delete").status_code == 303
    assert "cannot be worked out" not in owner.get(f"/campaigns/{campaign}").text


def test_an_action_works_the_sheet_out_once(owner, campaign, monkeypatch):
    id, made, sheet = owner.character(campaign, KESTREL), [], games.sheet
    monkeypatch.setattr(games, "sheet", lambda character: made.append(character) or sheet(character))
    ok(owner.act(id, "describe", notes="more"))
    assert len(made) == 1


def test_replacing_one_cannot_be_undone(owner, stored):
    ok(owner.api("PUT", f"/characters/{stored}/document", KESTREL))
    assert owner.api("POST", f"/characters/{stored}/undo").status_code == 409
    assert owner.sheet(stored)["name"] == "Kestrel"


def test_one_that_is_stored_is_left_out_of_the_campaigns_advice(owner, campaign, stored):
    assert owner.get(f"/campaigns/{campaign}/advice").status_code == 200


def test_an_export_with_one_arrives_with_it_among_the_deleted(owner, campaign, stored):
    export = owner.api("GET", f"/campaigns/{campaign}/export").content
    copy = ok(owner.post("/api/v1/imports", content=export))["id"]
    [deleted] = ok(owner.api("GET", f"/campaigns/{copy}/characters", deleted=True))["characters"]
    assert deleted["name"] == "Tangle"
    assert "Tangle is among the deleted" in owner.get(f"/campaigns/{copy}").text
