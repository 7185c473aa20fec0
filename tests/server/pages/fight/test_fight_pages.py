"""The fight's pages, without a browser."""

import re

import pytest

from tests.server.pages.fight.scene import Scene
from tests.server.pages.visitor import Visitor, button, soup, words
from tests.server.running import ok


def screen(scene, client=None, path=""):
    visitor = Visitor(client or scene.gm)
    visitor.open(scene.url + path)
    return visitor


def press(visitor, label, within="main"):
    """The page is fetched again afterwards, as a browser would."""
    reply = visitor.press(button(visitor.page.select_one(within), label))
    visitor.open(visitor.path)
    return reply


def rows(page):
    return [row["data-fighter"] for row in page.select("[data-fighter]")]


def row(visitor, id):
    return visitor.page.select_one(f"#fighter-{id}")


def menu(visitor, id):
    return visitor.press(row(visitor, id).select_one(".name")).html


def targets(visitor):
    return [one["value"] for one in visitor.page.select("#fight-turn option[selected]")]


def secrets_in(text, lurker):
    return [word for word in ("Moriarty", lurker, "Doomsday", "7d13", "data-post") if word in text]


def test_a_fight_starts_with_those_who_are_ticked_and_takes_latecomers(scene):
    lurker, corpse = scene.lurker(), scene.foes.pop()
    scene.kill(corpse)
    gm = screen(scene)
    dialog = press(gm, "Start a fight")
    assert corpse not in dialog.source
    assert "pick at least one" in gm.submit(dialog, characters=[]).reason
    assert gm.submit(dialog).status == 200
    assert sorted(rows(gm.open(scene.url))) == sorted([*scene.party, *scene.foes])

    dialog = press(gm, "Latecomers")
    assert [words(one) for one in dialog.html.select(".tick")] == ["Moriarty (hidden)"]
    gm.submit(dialog, characters=[lurker])
    assert rows(gm.open(scene.url)) == scene.order()
    assert "hidden" in words(row(gm, lurker))


def test_a_row_shows_health_effects_attacks_and_defences(scene):
    foe = scene.start().foes[0]
    most = int(words(row(screen(scene), foe).select_one(".health b")).split("/")[1])
    scene.hurt(foe, 2)
    ok(scene.gm.act(foe, "add_effect", name="<b>Blinded</b>", rounds=3))
    shown = row(screen(scene), foe)
    assert words(shown.select_one(".health b")) == f"{most - 2}/{most}"
    assert re.fullmatch(r"<b>Blinded</b> · 3 \w+.*", words(shown.select_one(".effect")))
    assert [bool(part.select(".chance")) for part in shown.select(".figures > span")] == [True, True]


def test_a_stale_next_moves_nothing_and_is_no_alarm(scene):
    first, second = screen(scene.start()), screen(scene)
    press(first, "Next turn")
    reply = press(second, "Next turn")
    assert (reply.status, reply.text) == (200, "")
    assert scene.read()["current"] == scene.order()[1]


def test_a_player_passes_on_only_their_own_turn(scene):
    own, other = scene.party
    turn = scene.start().go_to(own).turn()
    for command in ("next", "delay"):
        assert scene.players[other].post(f"{scene.url}/{command}", params=turn).status_code == 403
    assert scene.players[own].post(f"{scene.url}/next", params=turn).status_code == 200
    assert scene.turn() != turn


@pytest.mark.parametrize("command", ["attack", "answer", "reveal", "automatic", "end", "start"])
def test_only_the_gm_runs_the_fight(scene, command):
    asked = {**scene.start().turn(), "character": scene.lurker()}
    before = scene.gm.log(scene.id)
    assert scene.players[scene.party[0]].post(f"{scene.url}/{command}", params=asked).status_code == 403
    assert scene.gm.log(scene.id) == before


def test_like_foes_spread_over_the_party_and_keep_their_targets(scene):
    gm = screen(scene.start().go_to(scene.foes[0]))
    assert sorted(targets(gm)) == sorted(scene.party * 2)
    orders = {f"target-{foe}": scene.party[1] for foe in scene.foes[:3]}
    scene.gm.post(f"{scene.url}/attack", params=scene.turn() | orders).raise_for_status()
    assert scene.attacks() == {(foe, scene.party[1]) for foe in scene.foes[:3]}
    scene.gm.post(f"{scene.url}/answer").raise_for_status()
    assert scene.read()["current"] in scene.party

    gm = screen(scene.go_to(scene.foes[0]))
    assert targets(gm) == [scene.party[1]] * 3 + [scene.party[0]]
    scene.kill(scene.party[1])
    assert targets(screen(scene)) == [scene.party[0]] * 4


def test_one_undo_takes_the_round_of_like_foes_back(scene):
    gm = screen(scene.start().go_to(scene.foes[0]))
    before = scene.read(), [scene.gm.document(id) for id in scene.order()]
    press(gm, "All 4 attack")
    assert {foe for foe, _ in scene.attacks()} == set(scene.foes)
    press(gm, "Undo", "#fight-bar")
    assert (scene.read(), [scene.gm.document(id) for id in scene.order()]) == before
    assert not gm.page.select("#log .entry:-soup-contains('Undone')")


def test_undo_steps_back_turn_by_turn(scene):
    gm, turns = screen(scene.start()), []
    for _ in range(3):
        turns.append(scene.turn())
        press(gm, "Next turn")
    for turn in reversed(turns):
        press(gm, "Undo", "#fight-bar")
        assert scene.turn() == turn


def test_the_gm_rolls_what_waits_for_either_side(owner):
    scene = Scene(owner, "eclipse")
    hero, foe = scene.party[0], scene.foes[0]
    gm = screen(scene.start())
    press(gm, "Foes roll by themselves")
    assert gm.page.select_one("[role=switch]")["aria-checked"] == "false"
    for attacker, target in ((hero, foe), (foe, hero)):
        scene.go_to(attacker)
        weapon = screen(scene).page.select_one(f"#fighter-{attacker} .figures [data-open]")
        gm.submit(gm.press(weapon), target=target, dice="2 2 3")

    def waiting():
        listed = gm.open(scene.url).select(".waits:has(.pending)")
        return {one["id"].removeprefix("waiting-") for one in listed}

    assert waiting() == {hero, foe}
    press(gm, "Roll for the foes")
    assert waiting() == {hero}
    press(gm, "Roll for the players")
    assert waiting() == set()


def test_waiting_fleeing_hiding_and_ending(scene):
    gm = screen(scene.start())
    first, second, third, *rest = scene.order()
    press(gm, "Wait")
    assert (rows(gm.page), "waits" in words(row(gm, first))) == ([second, first, third, *rest], True)
    gm.press(menu(gm, second).select("[data-post*=after]")[-1])
    assert rows(gm.open(scene.url))[-1] == second

    gm.press(button(menu(gm, scene.foes[0]), "Flee"))
    gm.press(button(menu(gm, scene.foes[1]), "Hide"))
    assert set(rows(screen(scene, path="/shared").page)) == {*scene.party, *scene.foes[2:]}
    press(screen(scene.go_to(scene.foes[1])), "Reveal", "#fight-turn")
    assert scene.foes[1] in rows(screen(scene, path="/shared").page)

    for foe in scene.foes[1:]:
        scene.kill(foe)
    gm = screen(scene)
    press(gm, "End the fight", "#fight-turn")
    assert (scene.read()["round"], words(gm.page.h1)) == (0, "No fight")


def test_the_tables_page_leads_to_the_fight(scene):
    player = Visitor(scene.players[scene.party[0]])
    assert not player.open(scene.table).select("#fight-summary a")
    lurker = scene.lurker()
    scene.start(*scene.party, lurker).go_to(scene.party[1])
    summary = player.open(scene.table).select_one("#fight-summary")
    assert (scene.name(scene.party[1]) in words(summary), summary.a["href"]) == (True, scene.url)
    scene.go_to(lurker)
    assert "Nobody you know" in words(player.open(scene.table).select_one("#fight-summary"))


@pytest.mark.parametrize("openness", ["nothing", "summary", "sheet"])
def test_the_shared_view_is_a_spectators_whoever_opens_it(owner, ruleset, openness):
    scene = Scene(owner, ruleset, openness=openness)
    lurker, hero, foe = scene.lurker(), scene.party[0], scene.foes[0]
    scene.start(*scene.party, *scene.foes, lurker).go_to(lurker)
    press(screen(scene), "Attack and go on")
    scene.go_to(lurker)
    ok(owner.act(foe, "add_effect", name="Doomsday", rounds=3))
    ok(owner.act(hero, "roll_dice", query={"secret": True}, expression="7d13"))
    scene.kill(scene.foes[1])

    readers = (owner, scene.players[hero], owner.invite(scene.id, "spectator"))
    page, *others = (screen(scene, who, "/shared").page for who in readers)
    assert [other.main for other in others] == [page.main] * 2
    assert secrets_in(str(page), lurker) == []
    assert words(page.h1) == "Nobody you know is acting"
    assert "dead" in words(page.select_one(f"#fighter-{scene.foes[1]}"))
    with_health = {one["data-fighter"] for one in page.select("[data-fighter]:has(.health)")}
    assert with_health == (set() if openness == "nothing" else set(scene.party))
    assert rows(screen(scene, scene.players[hero]).page) == rows(page)


def test_the_shared_views_stream_holds_no_secret(live_scene):
    scene = live_scene
    lurker, gm = scene.lurker(), scene.gm
    scene.start(*scene.party, *scene.foes, lurker).go_to(scene.party[0])
    path = f"{scene.table}/live?view="
    with (
        gm.events(scene.id, path=f"{path}shared") as shared,
        scene.players[scene.party[0]].events(scene.id, path=f"{path}fight") as players,
    ):
        press(screen(scene.go_to(lurker)), "Attack and go on")
        ok(gm.act(scene.foes[0], "add_effect", name="Doomsday", rounds=3))
        ok(gm.act(scene.party[0], "roll_dice", query={"secret": True}, expression="7d13"))
        scene.hurt(scene.foes[0])
        ok(gm.act(scene.party[0], "roll_dice", expression="9d11"))
        for stream in (shared, players):
            sent = ""
            while "9d11" not in sent:
                sent += next(stream).data
            assert "Nobody you know" in sent
            assert secrets_in(sent, lurker) == []
            assert not soup(sent).select(".foe .health")


def test_an_update_has_only_the_combatants_that_changed(live_scene):
    scene = live_scene.start().go_to(live_scene.party[0])
    with scene.gm.events(scene.id, path=f"{scene.table}/live?view=fight") as events:
        scene.hurt(foe := scene.foes[2])
        sent = soup(next(events).data)
    regions = [one["id"] for one in sent.select("[data-region]")]
    assert regions == ["fight-bar", f"fighter-{foe}", f"waiting-{foe}"]
    assert not sent.select("[data-refetch]")
