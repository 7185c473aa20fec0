"""Storage grows with what changed, and the rules run outside the write transaction."""

import json

import pytest
from django.db import connection
from django.db.models import F

from resleeve.formats import documents
from resleeve.rules.table import Table
from resleeve.server.store.models import BackupsRow, CampaignRow, CharacterRow, ParticipantRow
from tests.formats.egos import described_ego
from tests.server.running import KESTREL, ok, sqlite_statements
from tests.server.stored.history import play_an_eclipse_evening, play_an_evening


@pytest.fixture
def campaign(owner):
    return owner.campaign("eclipse")


def test_an_ego_with_150_backups_is_small_and_works_everywhere(owner, campaign):
    id = owner.character(campaign, described_ego(backups=149))
    before = owner.document(id)
    assert len(ok(owner.act(id, "backup"))["sheet"]["backups"]) == 150
    with sqlite_statements() as statements:
        ok(owner.act(id, "give_money", amount=1))
    assert not any(one.startswith(("UPDATE", "INSERT")) and "character_backups" in one for one in statements)
    ok(owner.act(id, "delete_backup", label="day 70"))
    ok(owner.act(id, "restore", label="day 148"))
    assert (
        len(CharacterRow.objects.get(pk=id).document) + len(BackupsRow.objects.get(pk=id).changes) < 150_000
    )
    assert sum(len(row.before or "") for row in ParticipantRow.objects.filter(character_id=id)) < 2000
    for page in (f"/characters/{id}", f"/campaigns/{campaign}"):
        assert owner.get(page).status_code == 200
    file = documents.parse(owner.get(f"/characters/{id}/export/yaml").content)
    assert owner.document(owner.character(owner.campaign("eclipse"), file.data)) == owner.document(id)

    export = owner.api("GET", f"/campaigns/{campaign}/export").content
    copy = ok(owner.post("/api/v1/imports", content=export))["id"]
    [twin] = ok(owner.api("GET", f"/campaigns/{copy}/characters"))["characters"]
    for _ in range(4):
        ok(owner.api("POST", f"/characters/{twin['id']}/undo"))
    assert owner.document(twin["id"]) == before


def test_undo_leads_back_through_every_change_of_the_backups(owner, campaign):
    id, states = owner.character(campaign, KESTREL), []
    for do, label in (("backup", "a"), ("backup", "b"), ("backup", "a"), ("delete_backup", "b")):
        states.append(owner.document(id))
        ok(owner.act(id, do, label=label))
    for state in reversed(states):
        ok(owner.api("POST", f"/characters/{id}/undo"))
        assert owner.document(id) == state


def test_a_damaged_difference_refuses_the_undo(table):
    ok(table.gm.act(table.ada, "give_money", amount=1))
    CharacterRow.objects.filter(pk=table.ada).update(
        document=json.dumps({"ruleset": "phasesix", "name": "Ada"})
    )
    refused = table.gm.api("POST", f"/characters/{table.ada}/undo")
    assert (refused.status_code, refused.json()["code"]) == (409, "server.damaged_entry")


def test_the_rules_run_outside_the_transaction_and_every_write_inside(owner, monkeypatch):
    applied, written, apply = [], [], Table.apply

    def watch(execute, statement, *more):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            written.append(connection.in_atomic_block)
        return execute(statement, *more)

    monkeypatch.setattr(
        Table, "apply", lambda *all: applied.append(connection.in_atomic_block) or apply(*all)
    )
    with connection.execute_wrapper(watch):
        play_an_evening(owner)
        play_an_eclipse_evening(owner)
    assert (set(applied), set(written)) == ({False}, {True})


def test_nothing_is_stored_if_another_process_has_written_meanwhile(table, monkeypatch):
    apply = Table.apply

    def overtaken(*arguments):
        CampaignRow.objects.filter(pk=table.id).update(seq=F("seq") + 1)
        return apply(*arguments)

    monkeypatch.setattr(Table, "apply", overtaken)
    assert table.gm.act(table.ada, "give_money", amount=1).json()["code"] == "server.busy"
    assert "money" not in table.gm.document(table.ada)
