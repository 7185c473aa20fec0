"""Creation, advancement and gear."""

from resleeve.rules.games import sheet
from resleeve.rules.phasesix.game import GAME
from resleeve.rules.phasesix.options import PhaseSixOptions
from tests.rules.phasesix.table import Seat

MEDIC = {"name": "Medic", "cost": 12, "effects": {"conscientiousness": 1, "first_aid": 1, "medicine": 2}}
SAILOR = {"name": "Sailor", "cost": 10, "effects": {"strength": 2}}
DEBTS = {"name": "Debts", "cost": -2, "shadows": [{"name": "A creditor"}]}
KNIFE = {"id": "homebrew:knife", "name": "Knife", "price": 31}


def newcomer(**options):
    seat = Seat()
    seat.me = GAME.new("Ada", PhaseSixOptions(**options))
    return seat


def test_a_new_character_starts_with_the_campaigns_budget():
    shown = newcomer(budget=25, starting_money=300).sheet
    assert (shown["reputation_left"], shown["money"]) == (25, 300)


def test_lineage_and_templates_add_up_through_attribute_skill_and_knowledge():
    ada = newcomer()
    ada.do("set_lineage", lineage={"name": "Human", "effects": {"bonus_dice": 2}}, gm=False)
    ada.do("add_template", template=MEDIC, gm=False)
    shown = ada.sheet
    assert (shown["skills"]["first_aid"], shown["knowledge"]["medicine"], shown["bonus_dice"]) == (3, 5, 2)
    assert ada.refuses("add_template", template=MEDIC) == "has_it"
    assert ada.refuses("add_template", template={"name": "Elf", "category": "lineage"}) == "is_lineage"


def test_creation_may_overdraw_reputation_but_not_finish_so():
    ada = newcomer()
    ada.do("add_template", template=MEDIC)
    ada.do("add_template", template=SAILOR)
    assert len(sheet(ada.me).warnings) == 1
    assert ada.refuses("finish_creation") == "not_ready"
    ada.do("add_template", template=DEBTS)
    ada.do("finish_creation", gm=False)
    assert ada.refuses("finish_creation") == "finished"
    assert ada.refuses("remove_template", template="debts", gm=False) == "needs_gm"


def test_advancement_needs_the_reputation():
    ada = Seat(templates=[MEDIC])
    assert ada.refuses("add_template", template=SAILOR) == "reputation"
    assert ada.refuses("give_points", amount=5, gm=False) == "needs_gm"
    ada.do("give_points", amount=5)
    ada.do("add_template", template=SAILOR, gm=False)
    assert (ada.sheet["reputation_left"], ada.sheet["attributes"]["strength"]) == (3, 3)


def test_a_passive_deficit_needs_the_gm_to_finish():
    ada = newcomer()
    ada.do("buy_implant", implant={"name": "Eye", "energy": 1, "price": 500}, gm=False)
    assert ada.refuses("finish_creation") == "not_ready"
    assert ada.refuses("finish_creation", allow=True, gm=False) == "needs_gm"
    ada.do("finish_creation", allow=True)
    assert (ada.me.creating, ada.me.money, len(sheet(ada.me).warnings)) == (False, 1500, 1)


def test_contacts_and_languages_are_limited_only_in_creation():
    ada = newcomer()
    for name in ("Tamil", "Welsh", "Yoruba"):
        ada.do("add_note", kind="languages", name=name)
    assert ada.refuses("finish_creation") == "not_ready"
    ada.do("remove_note", kind="languages", name="Welsh")
    ada.do("finish_creation")
    ada.do("add_note", kind="languages", name="Welsh")
    assert not sheet(ada.me).warnings


def test_epoch_and_extensions_limit_the_shop():
    ada = newcomer(epoch="victorian")
    assert ada.refuses("buy_weapon", weapon={**KNIFE, "epochs": ["modern"]}) == "epoch"
    assert ada.refuses("add_template", template={**SAILOR, "extensions": ["magic"]}) == "extension"


def test_gear_comes_back_in_full_in_creation_and_for_half_later():
    ada = newcomer(starting_money=100)
    assert [ada.do("buy_weapon", weapon=KNIFE)["id"] for _ in range(2)] == ["knife", "knife-2"]
    ada.do("modify_weapon", weapon="knife", modification={"name": "Grip", "price": 8})
    assert ada.refuses("buy_weapon", weapon=KNIFE) == "too_dear"
    ada.do("sell_gear", gear="knife")
    ada.do("finish_creation")
    assert ada.refuses("sell_gear", gear="knife-2", price=99, gm=False) == "needs_gm"
    ada.do("sell_gear", gear="knife-2", gm=False)
    assert (ada.me.money, ada.me.weapons) == (84, ())


def test_only_the_gm_hands_things_out():
    ada = Seat()
    assert ada.refuses("buy_weapon", weapon=KNIFE, free=True, gm=False) == "needs_gm"
    ada.do("buy_armour", armour={"name": "Cloak", "price": 9, "effects": {"stealth": 1}}, free=True)
    assert ada.sheet["skills"]["stealth"] == 2
    ada.do("stow", gear="cloak")
    assert ada.sheet["skills"]["stealth"] == 1


def test_items_stack_and_lose_charges():
    ada, tonic = Seat(money=10, wounds=4), {"name": "Tonic", "price": 2, "charges": 1}
    ada.do("buy_item", item=tonic)
    ada.do("buy_item", item=tonic)
    assert [(item.count, ada.me.money) for item in ada.me.items] == [(2, 6)]
    ada.do("use_item", 3, item="tonic", heals="1d3")
    ada.do("use_item", item="tonic", boosts=2)
    assert (ada.me.wounds, ada.me.boosts) == (1, 2)
    assert ada.refuses("use_item", item="tonic") == "no_charges"
    ada.do("refill_item", item="tonic")
    ada.do("use_item", item="tonic", used_up=True)
    assert ada.me.items == ()


def test_no_action_leaves_a_file_that_would_not_open():
    assert Seat(reputation=100_000).refuses("give_points", amount=1) == "out_of_bounds"
    assert (
        Seat().refuses("install", 5, implant={"id": "a", "effects": {"endurence": 1}}, surgeon=1)
        == "out_of_bounds"
    )
