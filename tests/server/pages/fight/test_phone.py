"""A player's phone in a fight, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.rules.phasesix.test_beyond import MEND, SCHOOL
from tests.server.pages.fight.scene import FOES, Scene
from tests.server.pages.phone import Phone
from tests.server.pages.test_german_layout import FAULTS
from tests.server.pages.test_lost_replies import lose_one_reply
from tests.server.running import ok

SURE_HIT = {"phasesix": {"difficulty": -9}, "eclipse": {"weapon": "punch", "dice": [2, 3, 3]}}


@pytest.fixture
def scene(live_scene):
    return live_scene


@pytest.fixture
def seat(scene, device):
    def make(locale="en-GB"):
        phone = Phone(device(locale=locale), scene.gm, scene.id, scene.party[1])
        phone.attacks = phone.fight.locator("[data-attacks] [data-post]")
        phone.button = lambda name, within=phone.fight: within.get_by_role("button", name=name, exact=True)
        return phone

    return make


def until_turn_of(scene, phone):
    scene.go_to(phone.id)
    expect(phone.turn.locator(".end-turn")).to_be_visible()


def injury(scene, id):
    document = scene.gm.document(id)
    return document.get("wounds", 0) + sum(morph.get("injury", 0) for morph in document.get("morphs", ()))


def strike(scene, foe, target):
    """The foe's attack, in its turn. In Phase Six it may miss."""
    for _ in range(20):
        scene.go_to(foe)
        ok(scene.gm.act(foe, "attack", target=target, **SURE_HIT[scene.ruleset]))
        if {"attacks", "blows"} & scene.gm.document(target).keys():
            return
        scene.next()
    raise AssertionError("it never hits")


def test_an_attack_through_to_damage_takes_three_taps_at_most_and_no_field(scene, seat):
    """The dice are real, so the player goes on until they wound."""
    phone, foe = seat(), scene.foes[2]
    scene.start(phone.id, *scene.foes)
    for _ in range(30):
        until_turn_of(scene, phone)
        phone.taps = 0
        phone.tap(phone.button(scene.name(foe)))
        expect(phone.attacks.first).to_contain_text("%")
        phone.tap(phone.attacks.first)
        expect(phone.tray).to_be_visible()
        if (stand := phone.button("Let it stand", phone.tray)).count():
            phone.tap(stand)
        assert phone.taps <= 3
        if injury(scene, foe):
            break
        phone.tap(phone.button("End turn"))
    assert injury(scene, foe)
    assert scene.attacks() == {(phone.id, foe)}
    for told in (phone.tray.locator(".followed"), phone.results.locator("li")):
        expect(
            told.filter(has_text=re.compile(f"{scene.name(foe)}.* (injured|wounded|hurt)")).first
        ).to_be_visible()
    expect(phone.tray.locator(".followed").last).to_be_in_viewport()
    assert not re.search(
        r"HP|against \d|\d dice|\d wounds?", " ".join(phone.tray.locator(".followed").all_inner_texts())
    )


def test_the_phone_follows_the_turn_and_offers_attacks_only_on_its_own(scene, seat):
    phone, lurker = seat(), scene.lurker()
    expect(phone.fight).to_be_hidden()
    scene.start(*scene.party, *scene.foes[:2], lurker)
    order = scene.order()
    for _ in range(len(order) + 1):
        turn = scene.turn()
        expect(phone.turn).to_contain_text(f"Round {turn['round']}")
        place = order.index(current := turn["from"]) + 1
        following = next(id for id in (*order[place:], *order) if id != lurker)
        if current == lurker:
            expect(phone.turn).to_contain_text("nobody you know")
        else:
            expect(phone.turn.locator("h2")).to_have_text(
                "Your turn" if current == phone.id else f"{scene.name(current)}'s turn"
            )
            expect(phone.turn).to_contain_text(
                "You are next" if following == phone.id else f"Next: {scene.name(following)}"
            )
        assert "Moriarty" not in phone.page.content()
        if current == phone.id:
            expect(phone.attacks.first).to_be_visible()
            assert phone.device.serious_findings() == []
            phone.tap(phone.button("End turn"))
            assert scene.turn() != turn
        else:
            expect(phone.fight.get_by_role("button", name=re.compile("%|Aim|End turn|Flee"))).to_have_count(0)
            if following == phone.id:
                phone.page.evaluate("scrollTo(0, 1500)")
            scene.next()
    ok(scene.gm.api("DELETE", f"{scene.table}/encounter"))
    expect(phone.fight).to_be_hidden()


def test_targets_are_those_who_stand_and_the_last_one_is_remembered_with_the_weapon(scene, seat):
    phone, lurker = seat(), scene.lurker()
    ok(scene.gm.api("PATCH", f"{scene.table}/encounter", {"automatic": False}))  # so that nobody goes down
    scene.start(*scene.party, *scene.foes, lurker)
    until_turn_of(scene, phone)
    names = [scene.name(id) for id in scene.order() if id in scene.foes]
    targets, chosen = phone.fight.locator("[data-target]"), phone.fight.locator("[aria-pressed=true]")
    expect(targets).to_have_text([*names, scene.name(scene.party[0])])
    expect(chosen).to_have_text(names[0])
    phone.tap(phone.button(names[1]))
    weapon = phone.attacks.last.locator("span").first.inner_text()
    phone.tap(phone.attacks.last)
    scene.next()
    until_turn_of(scene, phone)
    phone.reload()
    expect(phone.fight.locator("[data-attacks] .main")).to_contain_text(weapon)
    expect(chosen).to_have_text(names[1])

    phone.tap(phone.button(names[3]))
    phone.device.tab("fight")
    phone.page.locator("[data-section=weapons], [data-section=attacks]").locator("button.row").first.click()
    aimed_at = phone.device.dialog.locator("[name=target] option:checked")
    expect(aimed_at).to_have_text(names[3])
    phone.device.close()

    scene.kill(next(id for id in scene.foes if scene.name(id) == names[3]))
    expect(phone.button(names[3])).to_have_count(0)
    expect(chosen).to_have_text(names[0])
    ok(scene.gm.api("PATCH", f"/characters/{lurker}", {"hidden": False}))
    expect(phone.button("Moriarty")).to_be_visible()


def test_an_incoming_attack_is_one_prompt_and_its_outcome_stays_in_view(scene, seat):
    phone = seat("de-DE")
    scene.start(phone.id, *scene.foes)
    strike(scene, scene.foes[0], phone.id)
    expect(prompt := phone.queue.locator(".pending:visible")).to_contain_text(scene.name(scene.foes[0]))
    assert phone.page.evaluate(FAULTS) == []
    phone.tap(prompt.get_by_role("button", name=re.compile("^(Treffer h|H)innehmen")))
    expect(phone.queue).to_be_hidden()
    for _ in "live", "reloaded":
        expect(phone.results.locator("li b")).to_contain_text(
            [scene.name(phone.id), scene.name(scene.foes[0])]
        )
        phone.reload()
    taken = next(one for one in scene.gm.log(scene.id) if one["do"] == "defend")
    ok(scene.gm.api("POST", f"{scene.table}/log/{taken['seq']}/undo"))
    expect(phone.results.locator(f"[data-result='{taken['seq']}']")).to_have_count(0)
    expect(prompt).to_be_visible()
    until_turn_of(scene, phone)
    assert phone.page.evaluate(FAULTS) == []


def test_a_player_delays_ends_their_turn_once_and_flees(scene, seat):
    phone = seat()
    scene.start(phone.id, *scene.foes[:1])
    if scene.order()[0] != phone.id:
        ok(scene.gm.api("POST", f"{scene.table}/encounter/delay", scene.turn()))
    until_turn_of(scene, phone)
    phone.tap(phone.button("Delay"))
    assert scene.turn() == {"from": scene.foes[0], "round": 1}
    until_turn_of(scene, phone)
    lose_one_reply(phone.device, "**/fight/next?*")
    phone.button("End turn").dblclick()
    expect(phone.turn).to_contain_text("Round 2")
    assert scene.turn() == {"from": scene.foes[0], "round": 2}
    until_turn_of(scene, phone)
    phone.button("Flee").click()
    expect(phone.button("Flee")).to_have_count(0)
    assert scene.order() == scene.foes[:1]


def test_a_fight_leads_a_player_from_the_table_to_their_sheet_once(scene, seat):
    phone = seat()
    phone.device.open(scene.table)
    scene.start(phone.id, *scene.foes)
    phone.page.wait_for_url(f"**/characters/{phone.id}")
    expect(phone.turn).to_contain_text("Round 1")
    phone.device.open(scene.table)
    scene.go_to(scene.order()[-1]).next()
    expect(phone.page.locator("#fight-summary")).to_contain_text("Round 2")
    assert phone.page.url.endswith(scene.table)


@pytest.mark.parametrize("on_an_ally", [False, True])
def test_a_spell_leaves_the_target_as_it_was(server, device, on_an_ally):
    scene = Scene(server.owner, "phasesix", options={"magic": True})
    mage = scene.gm.character(scene.id, templates=[SCHOOL], spells=[MEND], overrides={"actions": 3})
    phone, foe = Phone(device(), scene.gm, scene.id, mage), scene.name(scene.foes[1])
    ok(scene.gm.api("PATCH", f"{scene.table}/encounter", {"automatic": False}))
    scene.start(mage, *scene.party, *scene.foes)
    until_turn_of(scene, phone)
    phone.device.press(foe, phone.fight)
    phone.fight.locator("[data-attacks] [data-post]").first.click()
    expect(phone.tray).to_be_visible()
    phone.device.press("Mend", phone.fight)
    phone.device.submit(target=scene.party[0] if on_an_ally else "")
    phone.reload()
    expect(phone.fight.locator("[aria-pressed=true]")).to_have_text(foe)


def test_hiding_a_foe_takes_it_off_the_phone_at_once(scene, seat):
    phone, foe = seat(), scene.lurker()
    ok(scene.gm.api("PATCH", f"/characters/{foe}", {"hidden": False}))
    scene.start(*scene.party, foe)
    strike(scene, foe, scene.party[0])
    attack = max(one["seq"] for one in scene.gm.log(scene.id) if one["do"] == "attack")
    told = phone.page.locator(f"[data-result='{attack}'], #entry-{attack}")
    expect(told).to_have_count(2)
    ok(scene.gm.api("PATCH", f"/characters/{foe}", {"hidden": True}))
    expect(told).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_the_fight_fits_and_a_result_neither_covers_the_attacks_nor_lingers(server, device, ruleset, locale):
    scene = Scene(server.owner, ruleset, options={"horror": True} if ruleset == "phasesix" else {})
    phone = Phone(device(locale=locale), scene.gm, scene.id, scene.party[0])
    if ruleset == "phasesix":
        scene.gm.override(phone.id, "actions", 3)
    scene.start(*scene.party, *scene.foes, *scene.add_foes(FOES[ruleset], 3, name="Wolf"))
    until_turn_of(scene, phone)
    assert phone.fight.bounding_box()["y"] < 844 / 5
    attacks = phone.fight.locator("[data-attacks]")
    phone.tap(attacks.locator("[data-post]").first)
    expect(phone.tray).to_be_visible()
    if ruleset == "phasesix":
        box = attacks.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] < phone.tray.bounding_box()["y"]
    assert phone.page.evaluate(FAULTS) == []
    scene.hurt(scene.party[1])
    expect(phone.device.log.locator(".entry").first).to_contain_text(scene.name(scene.party[1]))
    expect(phone.tray).to_be_visible()
    scene.hurt(phone.id)
    expect(phone.tray).to_be_hidden()


def test_first_aid_is_offered_for_a_dying_ally(server, gm, device):
    scene = Scene(server.owner, "phasesix")
    phone, ally = Phone(device(), scene.gm, scene.id, scene.party[1]), scene.party[0]
    scene.start()
    until_turn_of(scene, phone)
    gm.open(scene.url)
    expect(phone.fight).not_to_contain_text("first aid")
    for id in ally, scene.foes[0]:
        ok(scene.gm.act(id, "set_condition", condition="dying", level=1))
    for box in phone.fight, gm.page.locator("#fight-turn"):
        expect(box.get_by_role("button", name="First aid")).to_have_text(
            [f"Give first aid: {scene.name(ally)}"]
        )
    phone.device.press("Find a roll")
    phone.device.dialog.get_by_role("searchbox").fill("first aid")
    phone.device.press("Give first aid")
    expect(phone.device.dialog.locator("[name=patient]")).to_have_value(ally)
    phone.device.close()
    phone.device.press("Give first aid", phone.fight)
    expect(phone.device.dialog.locator("h2")).to_have_text(scene.name(ally))
    phone.device.submit()
    treated = next(one for one in scene.gm.log(scene.id) if one["do"] == "first_aid")
    assert [one["id"] for one in treated["characters"]] == [phone.id, ally]


def test_a_foes_hit_is_not_green_and_fleeing_is_a_result_but_the_end_is_none(scene, seat, gm):
    phone, foe = seat(), scene.foes[0]
    scene.start()
    gm.open(scene.url)
    strike(scene, foe, phone.id)
    attack = max(one["seq"] for one in scene.gm.log(scene.id) if one["do"] == "attack")
    expect(phone.page.locator(f"#entry-{attack}")).to_be_attached()
    expect(phone.page.locator(f"#entry-{attack} .good")).to_have_count(0)
    ok(scene.gm.api("POST", f"{scene.table}/encounter/leave", {"character": scene.foes[1]}))
    for results in phone.results, gm.log:
        expect(results).to_contain_text(f"over for {scene.name(scene.foes[1])}")
    ok(scene.gm.api("DELETE", f"{scene.table}/encounter"))
    assert gm.open(scene.url).log.inner_text().count("over for") == 1
