"""Automatic copies, `resleeve backup` and `resleeve restore`, and databases of other releases."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from resleeve.server.config import config
from resleeve.server.store import backups
from tests.server.running import ok, run_command, seat_a_table, wait_for


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def done(*arguments):
    result = run_command(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    """Taken while a character is being paid."""
    table, path = seat_a_table(server.owner), tmp_path_factory.mktemp("backup") / "backup.sqlite3"
    ok(table.gm.act(table.ada, "give_money", amount=1))
    with ThreadPoolExecutor(1) as thread:
        copying = thread.submit(done, "backup", path, "--data", server.data)
        while not copying.done():
            ok(table.gm.act(table.ada, "give_money", amount=1))
    copying.result()
    return path, table


def test_a_backup_under_load_is_one_moment_and_replaces_a_damaged_database(backup, start_server, tmp_path):
    path, table = backup
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "resleeve.sqlite3").write_bytes(b"garbage" * 999)
    stopped = run_command("serve", "--port", "0", "--no-browser", "--data", tmp_path / "data")
    assert (stopped.returncode, "resleeve restore" in stopped.stderr) == (2, True)
    assert "damaged-" in done("restore", path, "--data", tmp_path / "data")
    gm = start_server().client(table.gm.token)
    paid = f"SELECT count(*) FROM entry WHERE do = 'give_money' AND campaign_id = '{table.id}'"
    assert [(gm.document(table.ada)["money"],)] == sql(path, paid)


def test_a_restore_under_a_running_server_goes_live_and_can_be_taken_back(start_server, tmp_path):
    server = start_server()
    table = seat_a_table(server.owner)
    ok(table.gm.act(table.ada, "give_money", amount=1))
    done("backup", tmp_path / "monday", "--data", server.data)
    ok(table.gm.act(table.ada, "give_money", amount=10))
    ok(table.gm.api("DELETE", f"/campaigns/{table.id}/invites/{table.other.link['id']}"))
    with table.player.events(table.id) as events:
        done("restore", tmp_path / "monday", "--data", server.data)
        assert next(events).json["do"] == "restore_backup"
        ok(table.gm.act(table.ada, "give_money", amount=100))
        assert "now 101" in next(events).text
    assert table.other.api("GET", "/campaigns").status_code == 401
    [kept] = (server.data / "backups").glob("before-restore-*")
    done("restore", kept, "--data", server.data)
    assert table.gm.document(table.ada)["money"] == 11


def test_who_came_after_a_backup_stays_in_and_who_was_locked_out_stays_out(start_server, tmp_path):
    server = start_server()
    campaign = server.owner.campaign()
    done("backup", tmp_path / "monday", "--data", server.data)
    welcome, unwelcome = server.owner.invite(campaign), server.owner.invite(campaign)
    done("backup", tmp_path / "tuesday", "--data", server.data)
    ok(server.owner.api("DELETE", f"/campaigns/{campaign}/invites/{unwelcome.link['id']}"))
    for day in ("monday", "tuesday"):
        done("restore", tmp_path / day, "--data", server.data)
        assert [one.api("GET", "/campaigns").status_code for one in (welcome, unwelcome)] == [200, 401]


def test_what_is_no_backup_is_refused(backup, tmp_path):
    sql(tmp_path / "foreign", "CREATE TABLE other (x)")
    (tmp_path / "cut").write_bytes(backup[0].read_bytes()[:20_000])
    (tmp_path / "text").write_text("hello")
    for name in ("foreign", "cut", "text", "missing"):
        refused = run_command("restore", tmp_path / name, "--data", tmp_path / "data")
        assert (refused.returncode, name in refused.stderr) == (2, True), refused.stderr
    assert not (tmp_path / "data" / "resleeve.sqlite3").exists()


@pytest.mark.parametrize(
    "from_later",
    [
        "INSERT INTO django_migrations (app, name, applied) VALUES ('store', '0099_later', '2099-01-01')",
        "UPDATE setting SET value = '{\"character\": 99}' WHERE name = 'formats'",
    ],
)
def test_data_of_a_newer_release_is_refused_and_left_as_it_is(backup, tmp_path, from_later):
    newer = shutil.copy(backup[0], tmp_path / "resleeve.sqlite3")
    sql(newer, from_later)
    sql(newer, "PRAGMA journal_mode=WAL")
    before = newer.read_bytes()
    for command in (
        ("serve", "--port", "0", "--no-browser", "--data", tmp_path),
        ("restore", newer, "--data", tmp_path / "other"),
    ):
        refused = run_command(*command)
        assert (refused.returncode, "newer Resleeve" in refused.stderr) == (2, True), refused.stderr
    assert newer.read_bytes() == before


def test_a_copy_is_made_before_an_upgrade_and_at_a_start_after_changes(backup, start_server, tmp_path):
    (tmp_path / "data").mkdir()
    older = shutil.copy(backup[0], tmp_path / "data" / "resleeve.sqlite3")
    sql(older, "UPDATE setting SET value = '{\"character\": 0}' WHERE name = 'formats'")
    server = start_server()
    [copy] = (server.data / "backups").glob("before-upgrade-*")
    formats = "SELECT value FROM setting WHERE name = 'formats'"
    assert sql(copy, formats) == [('{"character": 0}',)] != sql(older, formats)
    [automatic] = wait_for(lambda: list((server.data / "backups").glob("auto-*")))
    assert str(automatic) in done("backup", "--list", "--data", server.data)


def test_rotation_copies_only_after_a_change_and_thins_out_the_old(table):
    config().backups.mkdir(exist_ok=True)
    for minute in range(10):
        (config().backups / f"auto-20200101-00{minute:02}00.sqlite3").touch()
    (config().backups / "manual-20200101-000000.sqlite3").touch()
    backups.rotate()
    after = backups.listed()
    assert len(after) == 6 + 1
    backups.rotate()
    assert backups.listed() == after


def test_a_year_of_hourly_copies_leaves_hours_days_and_months():
    now = datetime(2030, 6, 20, 22)
    kept = backups.worth_keeping(now - timedelta(hours=hours) for hours in range(365 * 24))
    assert len(kept) == 6 + 6 + 5
    assert {now, datetime(2030, 6, 14, 23), datetime(2030, 1, 31, 23)} <= kept
