import html
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from resleeve.games.eclipse.pages.builder import _previous_level
from resleeve.library.starter import ready_characters
from resleeve.rules.gurps.rows import Skill
from resleeve.server.pages.builders.catalogue_picker import PAGE
from tests.server.conftest import seat_a_table
from tests.server.running import ADA, ok

READY = ready_characters()


def begin(person, campaign, start="", name="", **query):
    return person.post(f"/campaigns/{campaign}/new", data={"start": start, "name": name}, params=query)


def begun(person, campaign, start="", name="Nell"):
    reply = begin(person, campaign, start, name)
    assert reply.status_code == 303, reply.text
    return reply.headers["Location"].split("/")[2]


def shown(person, character, path="build", **query):
    reply = person.get(f"/characters/{character}/{path}", params=query)
    assert reply.status_code == 200, reply.text
    return html.unescape(reply.text)


def one_tap_actions(page):
    addresses = re.findall(r'data-post="([^"]*/do\?[^"]*)"', page)
    return [json.loads(parse_qs(urlsplit(address).query)["a"][0]) for address in addresses]


def steps(page):
    return list(dict.fromkeys(re.findall(r"build\?step=(\w+)", page)))


def test_a_blank_character_has_the_campaigns_budget_and_needs_a_name(owner):
    campaign = owner.campaign(options={"budget": 33, "starting_money": 777})
    sheet = owner.sheet(begun(owner, campaign))
    assert (sheet["reputation_left"], sheet["money"]) == (33, 777)
    for name in ("", " ", "x" * 5000, "a\x00b"):
        refused = begin(owner, campaign, name=name)
        assert refused.status_code == 422
        assert 'aria-invalid="true"' in refused.text


def test_a_ready_character_pays_for_its_things_from_the_campaigns_money(owner):
    price = 5000 - READY["barnaby"].money
    campaign = owner.campaign(options={"budget": 25, "starting_money": 8000})
    sheet = owner.sheet(begun(owner, campaign, "barnaby", ""))
    assert (sheet["name"], sheet["reputation_left"], sheet["money"]) == ("Barnaby Crake", 5, 8000 - price)

    poor = owner.campaign(options={"starting_money": 100})
    assert begin(owner.invite(poor), poor, "barnaby").status_code == 409
    assert owner.sheet(begun(owner, poor, "barnaby"))["money"] == 0


def test_a_form_sent_twice_makes_one_character(table):
    sent = {"name": "Nell", "key": "once"}
    first, second = (table.player.post(f"/campaigns/{table.id}/new", data=sent) for _ in range(2))
    assert first.headers["Location"] == second.headers["Location"]


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (json.dumps(ADA), 303, ""),
        ("ruleset: phasesix\nname: Nell\nwoundz: 1\n", 422, "line 3"),
        ("ruleset: eclipse\nname: Nell\n", 422, "Phase Six"),
        ("", 422, "nell.yaml"),
        ("- [", 422, "nell.yaml"),
    ],
)
def test_a_character_file_is_taken_or_its_fault_is_named(table, content, status, words):
    reply = table.player.post(f"/campaigns/{table.id}/new/file", files={"file": ("nell.yaml", content)})
    assert reply.status_code == status
    assert words in reply.text


def test_two_of_one_foe_are_told_apart_and_hidden_from_players(table):
    for _ in range(2):
        assert table.gm.post(f"/campaigns/{table.id}/new/foe?foe=alley-bruiser").status_code == 200
    assert "Alley Bruiser 2" in table.gm.get(f"/campaigns/{table.id}").text
    assert "Alley Bruiser" not in table.player.get(f"/campaigns/{table.id}").text


def test_only_those_who_may_change_a_character_reach_its_builder(table):
    for path in ("build", "build/found?step=templates"):
        seen = [
            one.get(f"/characters/{table.ada}/{path}") for one in (table.player, table.other, table.spectator)
        ]
        assert [reply.status_code for reply in seen] == [200, 403, 403]
    assert table.other.post(f"/characters/{table.ada}/build/finish").status_code == 403
    assert begin(table.spectator, table.id, name="Nell").status_code == 403
    assert begin(table.player, table.id, name="Nell", npc=1).status_code == 403
    assert table.player.get(f"/campaigns/{table.id}/new/foe").status_code == 403


def test_only_the_gm_lets_a_broken_budget_pass(owner):
    table = seat_a_table(owner, options={"budget": 5, "starting_money": 5000})
    character = begun(table.player, table.id, "adelaide")
    finish = f"/characters/{character}/build/finish"
    assert "allow=1" not in shown(table.player, character, step="review")
    assert table.player.post(finish).status_code == 409
    assert table.player.post(f"{finish}?allow=1").status_code == 403
    assert "allow=1" in shown(table.gm, character, step="review")
    assert table.gm.post(f"{finish}?allow=1").status_code == 303
    assert "creating" not in owner.document(character)


@pytest.mark.parametrize("ready", READY)
def test_whatever_a_ready_character_has_can_be_given_back_in_full(owner, ready):
    ruleset = READY[ready].ruleset
    campaign = owner.campaign(ruleset)
    character, blank = begun(owner, campaign, ready), owner.sheet(begun(owner, campaign))
    for step in steps(shown(owner, character))[::-1]:
        while True:
            mine = shown(owner, character, step=step).partition('id="owned"')[2]
            labels = re.findall(r'<button[^>]*(?:Give back|Lower (?!IQ|Will|Per"|Cha"))[^>]*>', mine)
            if not (actions := one_tap_actions(" ".join(labels))):
                break
            for action in actions:
                ok(owner.act(character, action.pop("do"), **action))
    for attribute in ("iq", "will", "per", "cha") if ruleset == "eclipse" else ():
        ok(owner.act(character, "set_attribute", attribute=attribute, level=10))
    keys = ("credits", "points_left") if ruleset == "eclipse" else ("money", "reputation_left")
    assert [owner.sheet(character)[key] for key in keys] == [blank[key] for key in keys]


@pytest.mark.parametrize("ready", ["barnaby", "juno"])
def test_after_creation_a_player_is_offered_no_tap_that_needs_the_gm(owner, ready):
    table = owner.campaign(READY[ready].ruleset)
    player = owner.invite(table)
    character = player.character(table, READY[ready].to_data())
    ok(owner.act(character, "give_points", amount=500))
    pages = [shown(player, character, step=step) for step in steps(shown(player, character))]
    assert not any("Give back" in page for page in pages)
    for action in (action for page in pages for action in one_tap_actions(page.partition('id="owned"')[2])):
        assert ok(player.act(character, action.pop("do"), **action))["result"]["cost"] > 0


def test_a_list_grows_on_request_and_shows_each_cost_once(owner):
    character = begun(owner, owner.campaign("eclipse"))
    first = shown(owner, character, "build/found", step="traits")
    more = shown(owner, character, "build/found", step="traits", most=PAGE, more=1)
    assert (first.count('class="line"'), more.count('class="line"')) == (PAGE, 2 * PAGE)
    assert "Acute Vision" not in first
    assert shown(owner, character, "build/found", step="traits", q="Danger Sense").count("15 points") == 1
    victorian = begun(owner, owner.campaign())
    line = shown(owner, victorian, "build/found", step="templates", q="Nine Lives")
    assert "7 reputation" in line
    assert "<small>Destiny dice +1, Rerolls +1</small>" in line


def test_a_name_stays_text_and_an_odd_address_gets_the_first_step(owner):
    character = begun(owner, owner.campaign(), name="<script>x</script>")
    ok(owner.act(character, "add_note", kind="contacts", name='"><img src=x>'))
    for query in ({"step": "people"}, {"step": "review"}, {"step": "no", "kind": "foes", "most": "9" * 17}):
        reply = owner.get(f"/characters/{character}/build", params={**query, "q": "\x00'%"})
        assert reply.status_code == 200
        assert "<script>x" not in reply.text
        assert "<img src=x" not in reply.text


@pytest.mark.parametrize(
    ("points", "lower", "difficulty"),
    [
        (1, 0, "easy"),
        (2, 1, "easy"),
        (4, 2, "hard"),
        (8, 4, "hard"),
        (400, 396, "hard"),
        (24, 12, "wildcard"),
    ],
)
def test_a_skill_steps_down_by_whole_levels(points, lower, difficulty):
    assert _previous_level(Skill(name="Test", points=points, difficulty=difficulty)) == lower
