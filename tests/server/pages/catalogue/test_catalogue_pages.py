import html
import re

import pytest
from django.http import QueryDict

from resleeve.formats.catalogue import KINDS_OF, build_entry
from resleeve.library.starter import starter_entries
from resleeve.server.pages.forms import Form
from resleeve.server.pages.plugin.game_pages import game_pages
from tests.server.conftest import seat_a_table


def base(table):
    return f"/campaigns/{table.id}/catalogue"


def hidden(response, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', response.text)[1])


def write(table, name, query="kind=items", **more):
    return table.gm.post(f"{base(table)}/homebrew/edit?{query}", data={"name": name, **more})


def sees(client, table, text):
    return text in client.get(f"{base(table)}/found", params={"q": text}).text


@pytest.mark.parametrize("ruleset", KINDS_OF)
@pytest.mark.parametrize("language", ["en", "de"])
def test_every_kind_is_listed_shown_and_has_its_form(owner, ruleset, language):
    url = f"/campaigns/{owner.campaign(ruleset)}/catalogue"
    owner.headers["Accept-Language"] = language
    pages = ["", "/homebrew", "/libraries", "/homebrew/upload", "/libraries/upload?name=gcs"]
    for kind in KINDS_OF[ruleset]:
        ids = [entry.id for entry in starter_entries(kind, ruleset).of(kind)[:1]]
        pages += [f"/found?kind={kind}", *(f"/entry?kind={kind}&id={id}" for id in ids)]
        if kind in game_pages(ruleset).editors:
            pages += [
                f"/homebrew/edit?kind={kind}",
                *(f"/homebrew/edit?kind={kind}&id={id}&copy=1" for id in ids),
            ]
    assert [page for page in pages if owner.get(url + page).status_code != 200] == []


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("ruleset", "kind"), [(r, k) for r in KINDS_OF for k in KINDS_OF[r] if k in game_pages(r).editors]
)
def test_a_form_sent_back_untouched_loses_nothing(ruleset, kind, language):
    editor = game_pages(ruleset).editors[kind](kind)
    controls = editor.controls()
    for entry in starter_entries(kind, ruleset).of(kind)[::3]:
        old = entry.to_data()
        posted = QueryDict(mutable=True)
        for name, texts in Form.showing(controls, editor.values(old), language).texts.items():
            posted.setlist(name, list(texts))
        data = editor.data(Form.received(controls, posted, language).data(), old)
        assert build_entry(kind, data).to_data() == old


def test_a_trait_whose_levels_cost_nothing_keeps_them():
    bonus = {"type": "attribute_bonus", "attribute": "st", "amount": 1, "per_level": True}
    old = build_entry("traits", {"name": "Size", "level": 2, "features": [bonus]}).to_data()
    editor = game_pages("eclipse").editors["traits"]("traits")
    answers = Form.showing(editor.controls(), editor.values(old), "en").data()
    assert build_entry("traits", editor.data(answers, old)).to_data() == old


def test_only_the_gm_changes_homebrew_and_only_the_owner_libraries(table):
    for path in ("homebrew", "homebrew/edit?kind=items", "homebrew/upload", "homebrew/export", "libraries"):
        assert table.player.get(f"{base(table)}/{path}").status_code == 403, path
    for path in (
        "homebrew/edit?kind=items",
        "homebrew/remove?kind=items",
        "homebrew/upload",
        "homebrew/import",
    ):
        assert table.spectator.post(f"{base(table)}/{path}", data={"name": "X"}).status_code == 403, path
    for path in ("install", "upload", "remove", "job"):
        assert table.gm.post(f"{base(table)}/libraries/{path}").status_code == 403, path
    assert table.spectator.get(base(table)).status_code == 200


def test_secret_homebrew_and_foes_are_the_gm_s_until_shared(table):
    assert write(table, "Zorpstone", secret="on").status_code == 200
    assert (sees(table.gm, table, "Zorpstone"), sees(table.player, table, "Zorpstone")) == (True, False)
    assert table.player.get(f"{base(table)}/entry?kind=items&id=homebrew:zorpstone").status_code == 422
    assert "Zorpstone" not in str(table.player.log(table.id))
    assert table.player.get(f"{base(table)}/entry?kind=foes&id=alley-bruiser").status_code == 422
    query = "kind=items&id=homebrew:zorpstone"
    revision = hidden(table.gm.get(f"{base(table)}/homebrew/edit?{query}"), "revision")
    assert write(table, "Zorpstone", query, revision=revision).status_code == 200
    assert sees(table.player, table, "Zorpstone")
    assert table.gm.get(f"{base(table)}/homebrew").text.count("Zorpstone") == 1


@pytest.mark.parametrize(
    ("query", "secret"),
    [("kind=foes", True), ("kind=foes&id=alley-bruiser&copy=1", True), ("kind=items", False)],
)
def test_a_new_foe_starts_as_a_secret(table, query, secret):
    form = table.gm.get(f"{base(table)}/homebrew/edit?{query}").text
    assert ('name="secret" checked' in form) == secret


def test_a_form_sent_twice_makes_one_entry_and_two_edits_collide(table):
    for price in (5, 5, 6):
        write(table, "Rope", price=price)
    assert re.findall(r"homebrew%3A([\w-]+)", table.gm.get(f"{base(table)}/homebrew").text) == [
        "rope",
        "rope-2",
    ]
    query = "kind=items&id=homebrew:rope"
    revision = hidden(table.gm.get(f"{base(table)}/homebrew/edit?{query}"), "revision")
    assert write(table, "Long rope", query, revision=revision).status_code == 200
    late = write(table, "Short rope", query, revision=revision)
    assert late.status_code == 409
    assert "Long rope" in late.text
    assert "Short rope" in late.text


def test_the_campaign_s_epoch_and_extensions_narrow_the_search(owner):
    table = seat_a_table(owner, options={"epoch": "victorian"})
    write(table, "Zorp laser", epochs="science_fiction")
    write(table, "Zorp wand", extensions="magic")
    for everything, count in (("", 0), ("on", 2)):
        found = table.player.get(f"{base(table)}/found", params={"q": "zorp", "everything": everything})
        assert found.text.count("Zorp") == count


def upload(client, url, name, content):
    return client.post(f"{url}/homebrew/upload", files={"file": (name, content)})


def test_an_upload_replaces_by_id_and_leaves_out_the_other_game(table):
    write(table, "Eye", "kind=implants", strain=1)
    preview = upload(
        table.gm, base(table), "a.yaml", b"implants: [{name: Eye, strain: 7}]\nmorphs: [{name: Shell}]"
    )
    assert "other game: Morphs" in preview.text
    assert "takes the place" in preview.text
    table.gm.post(f"{base(table)}/homebrew/import", data={"entries": hidden(preview, "entries")})
    exported = table.gm.get(f"{base(table)}/homebrew/export?format=json").json()
    assert exported == {"version": 1, "implants": [{"name": "Eye", "id": "eye", "strain": 7}]}
    assert upload(table.gm, base(table), "b.csv", b"name,ST\nShell,9").status_code == 422


def test_a_gcs_template_becomes_a_morph_in_the_catalogue(owner, shared_data):
    url = f"/campaigns/{owner.campaign('eclipse')}/catalogue"
    template = (shared_data / "gcs/Library/Transhuman Space/Parahumans/Viking.gct").read_bytes()
    preview = upload(owner, url, "Viking.gct", template)
    assert (
        owner.post(f"{url}/homebrew/import", data={"entries": hidden(preview, "entries")}).status_code == 200
    )
    assert "Viking" in owner.get(f"{url}/found?kind=morphs&source=homebrew").text


@pytest.mark.parametrize(
    "path",
    [
        "found?kind=x",
        "found?skip=99999999&price=x&q=%00",
        "entry",
        "entry?kind=items",
        "homebrew/export?format=x",
    ],
)
def test_a_mistyped_address_is_no_crash(table, path):
    assert table.gm.get(f"{base(table)}/{path}").status_code in (200, 422)
