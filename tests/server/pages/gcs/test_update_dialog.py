"""The dialog and the command of an update from GCS say what is kept and what conflicts."""

import html
import json
import re

from resleeve.formats.character_files import load_character, save_character
from resleeve.formats.characters import to_document
from resleeve.games.eclipse.gcs.convert import import_character
from tests.games.eclipse.gcs import made_up
from tests.games.eclipse.gcs.test_updating import EVENING, play, points
from tests.server.running import run_command

CONFLICT = "Acting: 12 points here, 8 points in the file. It stays as it is here."
KEPT = "IQ: stays at 14; the file has 13."


def played_and_edited():
    data = made_up.sheet()
    data["skills"][0]["points"], data["skills"][1]["points"] = 8, 4
    return play(import_character(made_up.sheet()), *EVENING), json.dumps(data)


def test_on_the_page(owner):
    me, file = played_and_edited()
    character = owner.character(owner.campaign("eclipse"), to_document(me))
    path = f"/characters/{character}/gcs/update"
    shown = owner.post(path, files={"file": ("newer.gcs", file)}).text
    assert CONFLICT in shown and KEPT in shown
    fields = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', shown)
    assert owner.post(path, data={name: html.unescape(value) for name, value in fields}).status_code == 200
    skills = {skill["name"]: skill["points"] for skill in owner.document(character)["ego"]["skills"]}
    assert (skills["Acting"], skills["Carousing"]) == (12, 4)


def test_on_the_command_line(tmp_path):
    me, file = played_and_edited()
    save_character(me, tmp_path / "me.yaml")
    (tmp_path / "newer.gcs").write_text(file, encoding="utf-8")
    files = (tmp_path / "newer.gcs", tmp_path / "me.yaml")
    shown = run_command("import", *files).stdout
    assert CONFLICT in shown and KEPT in shown
    report = json.loads(run_command("import", *files, "--save", "--json").stdout)
    assert report["conflicts"] == [CONFLICT] and KEPT in report["kept"]
    assert points(load_character(files[1])) == points(me) | {"Carousing": 4}
