"""The fight screen and the shared view in a browser."""

import pytest
from playwright.sync_api import expect

from tests.server.pages.devices import LAPTOP, PHONE
from tests.server.pages.fight.scene import FOES, Scene
from tests.server.pages.test_german_layout import FAULTS
from tests.server.pages.test_lost_replies import lose_one_reply
from tests.server.running import ok

TABLET = {"width": 820, "height": 1180}
COUNT_TAPS = "window.taps = 0; addEventListener('click', (event) => (taps += event.isTrusted), true)"


@pytest.fixture
def scene(server):
    """For what is the same in both games."""
    return Scene(server.owner, "eclipse")


def acting(device):
    return device.page.locator("[aria-current=step]")


def expect_turn(device, id):
    expect(acting(device).first).to_have_attribute("data-fighter", id)


def stroke(device, key):
    """Slow enough not to be the second half of a double stroke."""
    device.page.wait_for_timeout(400)
    device.page.keyboard.press(key)
    device.settle()


def test_a_round_for_four_like_foes_takes_at_most_five_taps_and_no_page_load(gm, live_scene):
    scene = live_scene.start().go_to(live_scene.foes[0])
    gm.open(scene.url).page.evaluate(COUNT_TAPS)
    expect(acting(gm)).to_have_count(4)
    lists = gm.page.locator("#fight-turn select")
    # Another target for the last one: a tap opens the list, and picking from it is a second.
    lists.last.click()
    lists.last.select_option(lists.first.input_value())
    gm.page.keyboard.press("Escape")
    aimed = {(foe, one.input_value()) for foe, one in zip(scene.foes, lists.all(), strict=True)}
    gm.press("All 4 attack")
    expect(acting(gm)).to_have_count(1)
    if gm.page.locator("#fight-waiting").is_visible():
        gm.press("Roll for the players")
    expect(gm.page.locator("#fight-waiting")).to_be_hidden()

    assert scene.attacks() == aimed
    assert scene.read()["current"] in scene.party
    expect(gm.log).to_contain_text(scene.name(scene.foes[3]))
    # A page load would have lost the counter.
    assert gm.page.evaluate("taps") + 1 <= 5


def test_the_gm_attacks_for_a_player_and_with_own_dice_for_a_foe(gm, live_scene):
    scene, (hero, other) = live_scene, live_scene.party
    gm.open(scene.start().go_to(hero).url)
    gm.page.locator("#fight-turn select").select_option(scene.foes[2])
    gm.page.locator("#fight-turn .rolls [data-post]").first.click()
    gm.settle()
    assert scene.attacks() == {(hero, scene.foes[2])}

    scene.go_to(scene.foes[0])
    expect_turn(gm, scene.foes[0])
    gm.page.locator("#fight-turn select").first.select_option(other)
    weapon = gm.page.locator("[name=weapon]").last
    weapon.check()
    gm.press("One attack by")
    expect(gm.dialog.locator("[name=target]")).to_have_value(other)
    expect(gm.dialog.locator("[name=weapon]")).to_have_value(weapon.input_value())
    expect(gm.dialog.locator("[name=dice]")).to_have_count(1)


def test_an_update_keeps_the_chosen_target_and_the_focus(gm, scene):
    gm.open(scene.start().go_to(scene.foes[0]).url)
    target, weapon = gm.page.locator(f"#target-{scene.foes[1]}"), gm.page.locator("[name=weapon]").last
    weapon.check()
    target.select_option(scene.foes[3])
    target.focus()
    scene.hurt(scene.foes[1], 2)
    expect(gm.page.locator(f"#fighter-{scene.foes[1]}")).to_contain_text("Shock")
    latecomer = scene.lurker()
    scene.start(latecomer)
    expect(target.locator("option", has_text="Moriarty")).to_have_count(1)
    expect(target).to_be_focused()
    for _ in range(2):
        expect(target).to_have_value(scene.foes[3])
        expect(weapon).to_be_checked()
        gm.page.reload()


def test_a_double_tap_on_next_moves_one_turn(gm, scene):
    order = scene.start().order()
    gm.open(scene.url).page.get_by_role("button", name="Next turn").dblclick(delay=60)
    expect_turn(gm, order[1])
    gm.settle()
    assert scene.read()["current"] == order[1]
    expect(gm.page.locator(".toast")).to_have_count(0)


def test_the_keys(gm, scene):
    gm.open(scene.start().go_to(scene.foes[0]).url)
    before = scene.turn()
    gm.page.locator("#fight-turn select").first.focus()
    stroke(gm, "u")
    gm.page.locator("main").focus()
    stroke(gm, "Control+n")
    stroke(gm, "ArrowDown")
    stroke(gm, "e")
    expect(gm.dialog).to_contain_text(scene.name(scene.foes[1]))
    stroke(gm, "n")
    gm.close()
    assert scene.turn() == before

    stroke(gm, "n")
    expect_turn(gm, scene.foes[1])
    stroke(gm, "u")
    expect_turn(gm, scene.foes[0])
    stroke(gm, "a")
    expect(acting(gm)).to_have_count(1)
    assert len(scene.attacks()) == 4


def test_the_shared_view_and_the_tables_page_follow_the_fight(gm, device, server, scene):
    shared = device(LAPTOP).open(server.link).open(f"{scene.url}/shared")
    gm.open(scene.table)
    lurker = scene.lurker()
    scene.start(*scene.party, *scene.foes, lurker).go_to(scene.party[1])
    expect(shared.page.locator("[data-fighter]")).to_have_count(6)
    expect_turn(shared, scene.party[1])
    expect(gm.page.locator("#fight-summary")).to_contain_text(scene.name(scene.party[1]))

    scene.go_to(lurker).kill(scene.foes[0])
    expect(shared.page.locator(f"#fighter-{scene.foes[0]}")).to_contain_text("dead")
    expect(acting(shared)).to_have_count(0)
    for hidden in (False, True):
        ok(scene.gm.api("PATCH", f"/characters/{lurker}", {"hidden": hidden}))
        expect(shared.page.locator("main", has_text="Moriarty")).to_have_count(0 if hidden else 1)
    ok(scene.gm.api("DELETE", f"{scene.table}/encounter"))
    expect(shared.page.locator("[data-fighter]")).to_have_count(0)
    expect(gm.page.locator("#fight-summary")).to_be_hidden()


def test_eight_combatants_fit_a_laptop_and_smaller_screens_hold_together(device, server, live_scene):
    scene = live_scene
    scene.foes += [scene.lurker(), *scene.add_foes(FOES[scene.ruleset], name="Gräfin von Oberunterhausen")]
    scene.start().go_to(scene.foes[0])
    ok(scene.gm.act(scene.party[0], "add_effect", name="Geblendet", rounds=3))
    orders = {f"target-{foe}": scene.party[0] for foe in scene.foes[:2]}
    scene.gm.post(f"{scene.url}/attack", params=scene.turn() | orders).raise_for_status()
    scene.go_to(scene.foes[0])
    for screen, scheme in ((LAPTOP, "light"), (TABLET, "dark"), (PHONE, "light")):
        gm = device(screen, locale="de-DE", color_scheme=scheme).open(server.link)
        for url in (scene.url, f"{scene.url}/shared"):
            gm.open(url)
            assert gm.serious_findings() + gm.page.evaluate(FAULTS) == []
            if screen == LAPTOP:
                expect(gm.page.locator("[data-fighter]").last).to_be_in_viewport(ratio=1)
                expect(gm.page.locator("[data-fighter]").first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("retry", ["Send again", "the key"])
def test_trying_a_lost_attack_again_does_not_play_the_next_foes_turn(gm, live_scene, retry):
    scene, lone = live_scene, live_scene.add_foes(FOES[live_scene.ruleset], name="Boss")[0]
    scene.start(scene.party[0], lone, *scene.foes[:2])
    while (order := scene.order()).index(scene.party[0]) < 3:
        scene.go_to(scene.party[0])
        ok(scene.gm.api("POST", f"{scene.table}/encounter/delay", scene.turn()))
    scene.go_to(order[0])
    gm.open(scene.url)
    lose_one_reply(gm, "**/fight/attack?*")
    stroke(gm, "a")
    expect_turn(gm, order[1 if order[0] == lone else 2])
    expect(gm.page.locator("#toasts")).to_contain_text("No answer")
    turn = scene.turn()
    if retry == "the key":
        stroke(gm, "a")
    else:
        gm.press(retry)
    expect(gm.page.locator("#toasts")).to_contain_text("counts once")
    expect(gm.page.locator("#toasts button")).to_have_count(0)
    assert scene.turn() == turn


@pytest.mark.parametrize("key", ["d", "h"])
def test_a_key_a_number_and_enter_hurt_the_combatant(gm, live_scene, key):
    scene = live_scene.start().go_to(live_scene.foes[0])
    health = gm.open(scene.url).page.locator(f"#fighter-{scene.foes[0]} .health b")
    before = health.inner_text()
    stroke(gm, key)
    expect(gm.dialog.locator("input:focus")).to_be_visible()
    gm.page.keyboard.type("30\n")
    expect(health.filter(has_text=before)).to_have_count(0)


def test_two_like_foes_both_attack(gm, scene):
    scene.start(*scene.party, *scene.foes[:2]).go_to(scene.foes[0])
    expect(gm.open(scene.url).page.locator("[data-orders]")).to_have_text("Both attack")
