"""Players set no prices in their own favour. Such a price waits for the GM."""

import pytest

from tests.server.running import ADA, KESTREL, ok

UNPRICED = {"morphs": [{"id": "relic", "name": "Relic", "price": None}]}
NIMBLE = {
    "name": "Nimble",
    "points": 20,
    "features": [{"type": "attribute_bonus", "attribute": "dx", "amount": 1}],
}
QUICK = NIMBLE | {"tags": ["Mental"], "features": [NIMBLE["features"][0] | {"attribute": "basic_move"}]}
EGO = {"unspent_points": 60, "owed_points": 10, "traits": [{"name": "Combat Reflexes"}, {"name": "Luck"}]}
SHOP = {
    "eclipse": UNPRICED
    | {
        "equipment": [{"name": "Gizmo", "price": 100}],
        "traits": [{"name": "Knack", "points": 10}, {"name": "Gills", "points": 10, "tags": ["Physical"]}],
    },
    "phasesix": {"templates": [{"name": "Fencer", "cost": 6}], "items": [{"name": "Gizmo", "price": 100}]},
}
CHARACTERS = {
    "eclipse": KESTREL
    | {
        "ego": EGO,
        "equipment": [{"name": "Knife", "price": 40}],
        "morphs": [*KESTREL["morphs"], {"id": "spare", "name": "Spare", "price": 1000}],
    },
    "phasesix": ADA
    | {"money": 500, "items": [{"name": "Knife", "price": 40}], "spares": [{"name": "Eye", "price": 40}]},
}
IN_THEIR_FAVOUR = [
    ("eclipse", {"do": "new_trait", "name": "Godlike", "points": 0}),
    ("eclipse", {"do": "new_trait", "name": "Godlike", "points": -50}),
    ("eclipse", {"do": "new_trait", "name": "Unfazeable", "points": 1}),
    ("eclipse", {"do": "new_trait", "name": "Knack", "points": 9}),
    ("eclipse", {"do": "new_trait", "name": "Unfazeable", "self_control": 15}),
    ("eclipse", {"do": "add_trait", "trait": "Knack", "points": 9}),
    ("eclipse", {"do": "add_trait", "trait": {"name": "Unfazeable", "base_points": 1}}),
    ("eclipse", {"do": "add_trait", "trait": {"name": "Godlike"}}),
    ("eclipse", {"do": "add_trait", "trait": NIMBLE}),
    ("eclipse", {"do": "add_trait", "trait": QUICK}),
    ("eclipse", {"do": "new_trait", "name": "High Pain Threshold"}),
    ("eclipse", {"do": "new_trait", "name": "Gills", "points": 30}),
    ("eclipse", {"do": "new_trait", "name": "DX +3", "points": 30}),
    ("eclipse", {"do": "new_trait", "name": "Combat Reflexes"}),
    ("eclipse", {"do": "new_trait", "name": "Kampfreflexe", "detail": "again"}),
    (
        "eclipse",
        {"do": "add_package", "package": {"name": "Gift", "traits": [{"name": "Unfazeable", "points": 0}]}},
    ),
    ("eclipse", {"do": "add_package", "package": {"name": "Gift", "traits": [NIMBLE]}}),
    ("eclipse", {"do": "take_disadvantage", "name": "Quirk", "points": -10}),
    ("eclipse", {"do": "set_skill", "name": "Physician", "difficulty": "easy", "points": 1}),
    ("eclipse", {"do": "buy_morph", "morph": "relic", "price": 0}),
    ("eclipse", {"do": "buy_morph", "morph": {"name": "Titan", "st": 30}}),
    (
        "eclipse",
        {
            "do": "buy_morph",
            "morph": {"name": "Titan", "price": 1, "equipment": [{"name": "Gold", "price": 999}]},
        },
    ),
    ("eclipse", {"do": "buy_gear", "item": "Gizmo", "price": 99}),
    ("eclipse", {"do": "buy_gear", "item": {"name": "Gizmo", "price": 99}}),
    ("eclipse", {"do": "new_gear", "name": "gizmo", "price": 99}),
    ("eclipse", {"do": "new_gear", "name": "Battlesuit", "dr": 70}),
    ("eclipse", {"do": "sell_gear", "item": "knife", "price": 21}),
    ("eclipse", {"do": "sell_morph", "morph": "spare", "price": 501}),
    ("eclipse", {"do": "rent_out", "morph": "spare", "rent": 3}),
    ("phasesix", {"do": "add_template", "template": {"name": "Hero", "cost": -50}}),
    ("phasesix", {"do": "add_template", "template": {"name": "Fencer", "id": "mine", "cost": 5}}),
    ("phasesix", {"do": "buy_item", "item": {"name": "Gizmo", "price": 99}}),
    ("phasesix", {"do": "buy_weapon", "weapon": {"name": "Excalibur", "damage": 9}}),
    ("phasesix", {"do": "buy_implant", "implant": {"name": "Doomsday Gland"}}),
    ("phasesix", {"do": "sell_gear", "gear": "knife", "price": 21}),
    ("phasesix", {"do": "sell_implant", "implant": "eye", "price": 40}),
]
FAIR = [
    ("eclipse", {"do": "new_trait", "name": "Own Idea", "points": 1}),
    ("eclipse", {"do": "new_trait", "name": "Unfazeable", "points": 16}),
    ("eclipse", {"do": "new_trait", "name": "Greed", "self_control": 9}),
    ("eclipse", {"do": "new_trait", "name": "Fearlessness", "level": 3}),
    ("eclipse", {"do": "add_trait", "trait": "Knack"}),
    ("eclipse", {"do": "add_trait", "trait": "Bad Temper"}),
    ("eclipse", {"do": "take_disadvantage", "name": "Phobia", "detail": "Spiders"}),
    ("eclipse", {"do": "set_skill", "name": "Physician", "points": 1}),
    ("eclipse", {"do": "learn_skill", "skill": "Leadership"}),
    ("eclipse", {"do": "buy_morph", "morph": "relic", "price": 1}),
    ("eclipse", {"do": "buy_morph", "morph": {"name": "Own Idea", "price": 900}}),
    ("eclipse", {"do": "buy_gear", "item": "Gizmo", "quantity": 3}),
    ("eclipse", {"do": "buy_gear", "item": "Gizmo", "price": 101}),
    ("eclipse", {"do": "new_gear", "name": "Own Idea", "price": 5}),
    ("eclipse", {"do": "sell_gear", "item": "knife", "price": 20}),
    ("phasesix", {"do": "add_template", "template": "Fencer"}),
    ("phasesix", {"do": "add_template", "template": {"name": "Own Idea", "cost": 1}}),
    ("phasesix", {"do": "buy_item", "item": {"name": "Gizmo", "price": 100, "weight": 2}}),
    ("phasesix", {"do": "sell_gear", "gear": "knife", "price": 0}),
]


class Shop:
    def __init__(self, owner, ruleset, **changes):
        self.gm, self.id = owner, owner.campaign(ruleset)
        self.url = f"/campaigns/{self.id}"
        ok(owner.api("POST", f"{self.url}/homebrew", SHOP[ruleset]))
        self.player = owner.invite(self.id)
        self.pc = self.player.character(self.id, CHARACTERS[ruleset], **changes)

    def ask(self, action, key=None):
        return self.player.api("POST", f"/characters/{self.pc}/actions", action, key)

    def requests(self, who=None):
        return ok((who or self.gm).api("GET", f"{self.url}/requests"))["requests"]

    def approve(self, request, who=None, key=None):
        return (who or self.gm).api("POST", f"{self.url}/requests/{request['id']}/approve", key=key)

    def marks(self):
        return " ".join(ok(self.gm.api("GET", f"/characters/{self.pc}"))["marks"])


@pytest.mark.parametrize(("ruleset", "action"), IN_THEIR_FAVOUR, ids=str)
def test_a_price_in_their_favour_waits_for_one_tap(owner, ruleset, action):
    shop = Shop(owner, ruleset)
    before = owner.document(shop.pc)
    reply = shop.ask(action)
    assert (reply.status_code, reply.json()["code"]) == (403, "prices.requested")
    assert owner.document(shop.pc) == before
    [request] = shop.requests()
    for language in ("en", "de"):
        assert "/approve" in owner.get(shop.url, headers={"Accept-Language": language}).text
    ok(shop.approve(request))
    assert owner.document(shop.pc) != before and shop.requests() == []
    ok(owner.api("POST", f"/characters/{shop.pc}/undo"))
    assert owner.document(shop.pc) == before


@pytest.mark.parametrize(("ruleset", "action"), FAIR, ids=str)
def test_other_prices_need_no_tap(owner, ruleset, action):
    ok(Shop(owner, ruleset).ask(action))


@pytest.mark.parametrize("change", [{"points": 1}, {"self_control": 15}])
def test_a_trait_cannot_be_made_cheaper_in_creation(owner, change):
    assert (
        Shop(owner, "eclipse", creating=True)
        .ask({"do": "change_trait", "trait": "luck", **change})
        .status_code
        == 403
    )


def test_a_request_is_made_once_and_granted_once(owner):
    shop, sale = Shop(owner, "phasesix"), {"do": "buy_item", "item": {"name": "Gift"}}
    for key in ("k", "k", "other"):
        shop.ask(sale, key)
    [request] = shop.requests(shop.player)
    assert shop.approve(request, shop.player).status_code == 403
    assert [shop.approve(request, key=key).status_code for key in ("a", "a", "b")] == [200, 200, 409]
    shop.ask(sale, "k")
    assert shop.requests() == []
    assert [one.get("count", 1) for one in owner.document(shop.pc)["items"]] == [1, 1]


def test_only_the_asker_and_the_gm_see_and_drop_a_request(owner):
    shop = Shop(owner, "phasesix")
    other = owner.invite(shop.id)
    for who in (shop.player, owner):
        shop.ask({"do": "sell_gear", "gear": "knife", "price": 999})
        [request] = shop.requests()
        assert shop.requests(other) == []
        assert other.api("DELETE", f"{shop.url}/requests/{request['id']}").status_code == 403
        ok(who.api("DELETE", f"{shop.url}/requests/{request['id']}"))
        assert (shop.requests(), owner.sheet(shop.pc)["money"]) == ([], 500)


def test_what_is_refused_anyway_is_not_put_before_the_gm(owner):
    shop = Shop(owner, "eclipse")
    assert shop.ask({"do": "new_trait", "name": "Godlike", "points": 0, "free": True}).status_code == 403
    assert shop.ask({"do": "buy_gear", "item": "Gizmo", "quantity": 9000, "price": 30000}).status_code == 409
    assert shop.requests() == []


@pytest.mark.parametrize(
    ("ruleset", "changes", "mark"),
    [
        ("eclipse", {"ego": {"iq": 30}}, "50 points over the budget"),
        ("eclipse", {"ego": {"unspent_points": 151}}, "1 point over the budget"),
        ("eclipse", {"credits": 50001}, "starting budget"),
        ("eclipse", {"ego": {"traits": [NIMBLE]}}, "trait of the body"),
        ("eclipse", {"overrides": {"points_left": 900}}, "overrides, which only the GM sets"),
        ("eclipse", {"morphs": [{"name": "Own", "price": None, "st": 14}]}, "worth 40 points"),
        ("phasesix", {"reputation": 25}, "5 points over the budget"),
    ],
)
def test_a_character_over_the_budget_is_marked_for_the_gm(owner, ruleset, changes, mark):
    shop = Shop(owner, ruleset, **changes)
    assert mark in shop.marks() and mark in owner.get(shop.url).text
    assert mark not in shop.player.get(shop.url).text
    [request] = shop.requests()
    assert shop.player.api("DELETE", f"{shop.url}/requests/{request['id']}").status_code == 403
    ok(owner.api("DELETE", f"{shop.url}/requests/{request['id']}"))
    assert shop.marks() == ""


def test_a_character_in_creation_shows_what_it_has_overspent(owner):
    shop = Shop(owner, "eclipse", creating=True, ego={})
    ok(shop.ask({"do": "set_attribute", "attribute": "iq", "level": 26}))
    assert "10 points over the budget" in owner.get(shop.url).text


def test_a_new_copy_brings_no_money_and_no_unmarked_points(owner):
    shop = Shop(owner, "eclipse")
    ok(owner.act(shop.pc, "give_points", amount=100))
    url, old = f"/characters/{shop.pc}/document", shop.player.document(shop.pc)
    assert shop.player.api("PUT", url, old | {"credits": 20001}).status_code == 403
    ok(shop.player.api("PUT", url, old | {"notes": "mine"}))
    assert shop.marks() == ""
    ok(shop.player.api("PUT", url, old | {"ego": old["ego"] | {"iq": 12}}))
    assert "20 points over the budget" in shop.marks()
