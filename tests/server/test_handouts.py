"""Handouts and whispers reach the chosen and nobody else, and can be taken back."""

from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from resleeve.server import limits
from tests.server.running import ok


def photo(size=(3000, 1500)):
    exif = Image.Exif()
    exif[0x010F] = "Where-it-was-taken"
    Image.new("RGB", size, "teal").save(file := BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


def send(table, key=None, picture=None, **body):
    body |= {"picture": b64encode(picture).decode()} if picture else {}
    return table.gm.api("POST", f"/campaigns/{table.id}/handouts", body, key)


def kept(person, campaign):
    return ok(person.api("GET", f"/campaigns/{campaign}/handouts"))["handouts"]


def everything_told(person, table):
    url = f"/campaigns/{table.id}"
    paths = [url, f"{url}/log", f"{url}/handouts", f"/characters/{table.ada}", f"/characters/{table.bob}"]
    return " ".join(person.get(prefix + path).text for path in paths for prefix in ("", "/api/v1"))


def picture_statuses(person, campaign, id):
    path = f"/campaigns/{campaign}/handouts/{id}/picture"
    return {person.get(prefix + path).status_code for prefix in ("", "/api/v1")}


def test_only_the_chosen_read_a_handout_or_a_whisper(table):
    id = ok(send(table, title="Secret map", text="Under the pier", picture=photo(), to=[table.ada]))["id"]
    ok(send(table, text="Bob is lying", to=[table.ada]))
    assert [(one["title"], one["text"]) for one in kept(table.player, table.id)] == [
        (None, "Bob is lying"),
        ("Secret map", "Under the pier"),
    ]
    assert picture_statuses(table.player, table.id, id) == {200}
    for person in (table.other, table.spectator):
        told = everything_told(person, table)
        assert not [word for word in ("Secret map", "pier", "lying", "whispers to", id) if word in told]
        assert picture_statuses(person, table.id, id) == {404}


def test_no_text_passes_for_an_address(table):
    ok(send(table, text=f'"to":null "to":["{table.bob}"]', to=[table.ada]))
    assert kept(table.other, table.id) == [] and "from the GM" not in everything_told(table.other, table)
    assert "1 new from the GM" in everything_told(table.player, table)


def test_what_goes_to_all_reaches_spectators_and_later_players(table, owner):
    ok(send(table, title="Wanted"))
    for person in (table.player, table.spectator, owner.invite(table.id)):
        assert [(one["title"], one["to"]) for one in kept(person, table.id)] == [("Wanted", None)]


def test_the_gm_sees_who_got_it_and_a_player_only_themselves(table):
    ok(send(table, text="Psst", to=[table.ada, table.bob, table.ada]))
    assert kept(table.gm, table.id)[0]["to"] == [table.ada, table.bob]
    assert kept(table.other, table.id)[0]["to"] == [table.bob]
    assert ["Ada" in event["text"] for event in table.other.log(table.id, do="handout")[0]["events"]] == [
        0,
        0,
    ]


def test_a_handout_stays_with_its_character(table):
    ok(send(table, text="Psst", to=[table.ada]))
    member = ok(table.other.api("GET", f"/campaigns/{table.id}"))["member"]
    ok(table.gm.api("PATCH", f"/characters/{table.ada}", {"owner": member}))
    assert (len(kept(table.player, table.id)), len(kept(table.other, table.id))) == (0, 1)


def test_a_whisper_to_a_hidden_npc_is_the_gms_alone(table):
    ok(send(table, text="Psst", to=[table.gm.character(table.id, npc=True, name="Moriarty")]))
    assert "Moriarty" not in everything_told(table.player, table)


def test_a_picture_is_made_smaller_and_loses_its_metadata(table):
    id = ok(send(table, picture=photo()))["id"]
    stored = table.player.api("GET", f"/campaigns/{table.id}/handouts/{id}/picture").content
    assert Image.open(BytesIO(stored)).size == (1600, 800) and b"Where-it" not in stored


def test_text_stays_text(table):
    ok(send(table, title="<script>a</script>", text="<img src=x> {to}"))
    told = everything_told(table.player, table)
    assert "&lt;img src=x&gt; {to}" in told
    assert "<script>a" not in table.player.get(f"/campaigns/{table.id}/handouts").text


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ({"text": " "}, "text"),
        ({"text": "x" * (limits.HANDOUT_TEXT + 1)}, "text"),
        ({"text": "x", "title": "two\nlines"}, "title"),
        ({"text": "x", "to": []}, "to"),
        ({"text": "x", "to": ["nobody"]}, "to"),
        ({"picture": "not base64!"}, "picture"),
        ({"picture": b64encode(b"<svg/>").decode()}, "picture"),
    ],
)
def test_bad_input_names_its_place(table, body, place):
    reply = table.gm.api("POST", f"/campaigns/{table.id}/handouts", body)
    assert reply.status_code == 422 and reply.json()["problems"][0]["place"].startswith(place)
    assert kept(table.gm, table.id) == []


def test_the_limit_holds_and_taking_one_back_makes_room(table, monkeypatch):
    monkeypatch.setattr(limits, "HANDOUTS", 1)
    id = ok(send(table, text="One"))["id"]
    assert send(table, text="Two").status_code == 409
    ok(table.gm.api("DELETE", f"/campaigns/{table.id}/handouts/{id}"))
    ok(send(table, text="Two"))


def test_a_repeated_request_sends_once(table):
    first, again = (ok(send(table, key="k", text="Psst", to=[table.ada, table.bob])) for _ in range(2))
    assert first == again and len(kept(table.gm, table.id)) == 1


@pytest.mark.parametrize("everyone", [True, False])
def test_undo_takes_it_back_from_all_and_out_of_their_logs(table, everyone):
    to = None if everyone else [table.ada, table.bob]
    id = ok(send(table, title="Mistake", picture=photo((8, 8)), to=to))["id"]
    seq = table.player.log(table.id)[0]["seq"]
    assert table.player.api("POST", f"/campaigns/{table.id}/log/{seq}/undo").status_code == 403
    ok(table.gm.api("POST", f"/campaigns/{table.id}/log/{seq}/undo"))
    for person in (table.player, table.other):
        assert "Mistake" not in everything_told(person, table)
    assert kept(table.gm, table.id) == [] and picture_statuses(table.gm, table.id, id) == {404}


def test_it_can_be_taken_from_one_and_later_from_the_rest(table):
    id = ok(send(table, text="Psst", to=[table.ada, table.bob]))["id"]
    seq = table.player.log(table.id)[0]["seq"]
    ok(table.gm.api("POST", f"/campaigns/{table.id}/log/{seq}/undo", whole_batch=False))
    assert (len(kept(table.player, table.id)), len(kept(table.other, table.id))) == (0, 1)
    ok(table.gm.api("DELETE", f"/campaigns/{table.id}/handouts/{id}"))
    assert kept(table.other, table.id) == []


def test_a_copy_of_the_campaign_has_its_handouts_and_can_take_them_back(table, owner):
    id = ok(send(table, title="Map", picture=photo((8, 8)), to=[table.bob]))["id"]
    export = table.gm.api("GET", f"/campaigns/{table.id}/export").content
    copy = ok(owner.post("/api/v1/imports", content=export))["id"]
    cards = ok(owner.api("GET", f"/campaigns/{copy}/characters"))["characters"]
    assert kept(owner, copy)[0]["to"] == [card["id"] for card in cards if card["name"] == "Bob"]
    assert picture_statuses(owner, copy, id) == {200}
    ok(owner.api("DELETE", f"/campaigns/{copy}/handouts/{id}"))
    assert (len(kept(owner, copy)), len(kept(owner, table.id))) == (0, 1)


@pytest.mark.parametrize(
    ("old", "new"), [(b'"picture":true', b'"picture":[]'), (b'"webp":"Ukl', b'"webp":"PHN')]
)
def test_an_export_with_a_damaged_handout_is_refused(table, owner, old, new):
    ok(send(table, picture=photo((8, 8))))
    export = ZipFile(BytesIO(table.gm.api("GET", f"/campaigns/{table.id}/export").content))
    with ZipFile(damaged := BytesIO(), "w") as archive:
        for name in export.namelist():
            archive.writestr(name, export.read(name).replace(old, new))
    assert owner.post("/api/v1/imports", content=damaged.getvalue()).status_code == 422


def test_streams_bring_a_whisper_only_to_its_reader(live_table):
    table, page = live_table, f"/campaigns/{live_table.id}/live?view=table&language=en"
    with (
        table.player.events(table.id) as chosen,
        table.other.events(table.id) as other,
        table.other.events(table.id, path=page) as others_page,
    ):
        ok(send(table, text="Psst", to=[table.ada]))
        ok(table.gm.api("POST", f"/campaigns/{table.id}/rolls", {"expression": "1d6"}))
        assert "Psst" in next(one for one in chosen if one.id).text
        assert next(one for one in other if one.id).json["kind"] == "roll"
        first = next(one for one in others_page if one.id).data
        assert "1d6" in first and "refetch" not in first and "Psst" not in first
