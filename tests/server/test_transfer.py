"""A campaign as one file."""

import json
import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resleeve.server.services.access import Visitor
from resleeve.server.store.models import CampaignRow
from resleeve.server.transfer import importing, reading
from tests.server.running import OWNER, Client, ok, run_command
from tests.server.stored.history import contents, play_an_evening


@pytest.fixture(scope="module")
def evening(transport):
    table = play_an_evening(Client("http://127.0.0.1", OWNER, transport))
    table.file = table.gm.api("GET", f"/campaigns/{table.id}/export").content
    with ZipFile(BytesIO(table.file)) as archive:
        table.parts = {name: archive.read(name) for name in archive.namelist()}
    return table


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def without_ids(data):
    return re.sub(r'"[a-z]{14}"', "ID", json.dumps(data))


def test_it_arrives_whole_on_another_server(evening, server, tmp_path):
    (file := tmp_path / "evening.resleeve").write_bytes(evening.file)
    assert run_command("campaign", "import", file, "--data", server.data).returncode == 0
    gm, player = server.client(evening.gm.token), server.client(evening.player.token)
    assert contents(gm, evening.id) == contents(evening.gm, evening.id)
    assert "Moriarty" not in str(player.log(evening.id))
    assert "This is a copy" not in str(gm.log(evening.id, do="import"))
    assert ok(gm.api("POST", f"/characters/{evening.bob}/undo"))["sheet"]["wounds"] == 0
    assert len(ok(player.act(evening.ada, "rest", key="surgery"))["sheet"]["implants"]) == 1
    assert gm.log(evening.id, do="rest") == []

    out = tmp_path / "again.resleeve"
    assert run_command("campaign", "export", evening.id, "-o", out, "--data", server.data).returncode == 0
    assert run_command("campaign", "export", evening.id, "-o", out, "--data", server.data).returncode == 2
    assert evening.id in run_command("campaign", "list", "--data", server.data).stdout
    assert evening.gm.token.encode() not in b"".join(evening.parts.values())


def test_on_its_own_server_it_becomes_a_copy_that_no_old_token_opens(evening, owner):
    copy = ok(owner.post("/api/v1/imports", content=evening.file))["id"]
    original, copied = contents(owner, evening.id), contents(owner, copy)
    assert copied["lists"].pop(1) == {"invites": []} != original["lists"].pop(1)
    assert without_ids(copied) == without_ids(original)
    assert evening.ada not in json.dumps(copied)
    assert evening.gm.api("GET", f"/campaigns/{copy}").status_code == 404
    assert "This is a copy" in str(owner.log(copy, do="import"))


def test_the_pages_export_and_import_too(evening, browser):
    laptop = browser(f"/owner/{OWNER}")
    download = laptop.get(f"/campaigns/{evening.id}/export")
    arrived = laptop.post("/import", files={"file": ("a.resleeve", download.content)})
    assert "Gaslicht" in laptop.get(arrived.headers["location"]).text


KILLED_IMPORT = """
import os, sys
from resleeve.cli import main
from resleeve.server.config import set_up
set_up(data=sys.argv[2])
from resleeve.server.transfer import importing
importing.Entry.of = lambda row: os._exit(9)
main(["campaign", "import", sys.argv[1], "--data", sys.argv[2]])
"""


def test_an_import_that_is_killed_and_repeated_is_no_copy(evening, start_server, tmp_path):
    (file := tmp_path / "evening.resleeve").write_bytes(evening.file)
    assert subprocess.run([sys.executable, "-c", KILLED_IMPORT, file, tmp_path / "data"]).returncode == 9
    server = start_server()
    assert ok(server.owner.post("/api/v1/imports", content=evening.file))["id"] == evening.id
    assert contents(server.client(evening.gm.token), evening.id) == contents(evening.gm, evening.id)


def test_an_import_that_is_overtaken_by_its_repeat_leaves_that_whole(evening, owner, monkeypatch):
    empty = {"id": "z" * 14, "members": [], "tokens": [], "files": 0}
    manifest = json.dumps(json.loads(evening.parts["campaign.json"]) | empty)
    file, names = zipped({"campaign.json": manifest}), reading.Export.names

    def repeat_meanwhile(export, folder):
        if folder == "journal":
            monkeypatch.setattr(reading.Export, "names", names)
            importing.import_campaign(Visitor(owner=True), BytesIO(file))
        return names(export, folder)

    monkeypatch.setattr(reading.Export, "names", repeat_meanwhile)
    assert owner.post("/api/v1/imports", content=file).json()["code"] == "hosting.overtaken"
    assert [entry["do"] for entry in owner.log("z" * 14)] == ["import"]


def refusal(owner, content):
    count = CampaignRow.objects.count()
    response = owner.post("/api/v1/imports", content=content)
    assert (response.status_code, CampaignRow.objects.count()) == (422, count), response.text
    return response.json()["detail"]


def test_a_newer_cut_or_foreign_file_is_refused_and_leaves_nothing(evening, owner):
    parts = evening.parts
    newer = json.dumps({**json.loads(parts["campaign.json"]), "version": 99, "novelty": 1})
    assert "newer" in refusal(owner, zipped({**parts, "campaign.json": newer}))
    assert "all the files" in refusal(owner, zipped({k: v for k, v in parts.items() if "journal" not in k}))
    assert "journal/000001.json" in refusal(owner, zipped({**parts, "journal/000001.json": "[" * 99999}))
    assert "larger" in refusal(owner, zipped({**parts, "journal/000001.json": bytes(40 * 2**20)}))
    for content in (b"", b"name: Ada", zipped({"a.txt": "b"})):
        assert "not the export" in refusal(owner, content)
    assert "cut off" in refusal(owner, evening.file[:-200])


def test_a_long_campaign_may_unpack_to_more_than_other_archives_but_a_bomb_may_not(
    evening, owner, monkeypatch
):
    monkeypatch.setattr(reading, "ARCHIVE_BYTES", 1000)
    ok(owner.post("/api/v1/imports", content=evening.file))
    assert "MB" in refusal(owner, zipped({**evening.parts, "padding": bytes(2**22)}))


def places(data, path=()):
    yield path
    inner = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in inner:
        yield from places(value, (*path, key))


ODD = st.sampled_from([None, True, -1, 2**70, 1.5, "", "a\0", "\ud800", "a" * 14, [], [[]], {}, {"code": 1}])


@given(st.data())
def test_any_damage_gives_a_refusal_or_a_campaign_that_opens(evening, transport, data):
    owner = Client("http://127.0.0.1", OWNER, transport)
    name = data.draw(st.sampled_from(["campaign.json", "journal/000001.json", *sorted(evening.parts)]))
    if name.endswith(".json"):
        holder = content = json.loads(evening.parts[name])
        *steps, last = data.draw(st.sampled_from(list(places(content))[1:]))
        for step in steps:
            holder = holder[step]
        holder[last] = data.draw(ODD)
    else:
        content = "no picture"
    count = CampaignRow.objects.count()
    response = owner.post("/api/v1/imports", content=zipped({**evening.parts, name: json.dumps(content)}))
    if response.status_code == 200:
        assert owner.log(response.json()["id"])
        assert owner.get(f"/campaigns/{response.json()['id']}").status_code == 200
    else:
        assert (response.status_code, CampaignRow.objects.count()) == (422, count)
