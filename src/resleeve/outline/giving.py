"""The buttons that give money or a thing to someone else."""

from resleeve.core.messages import msg
from resleeve.outline.parts import ActionButton, button
from resleeve.rules.common.inventory import Thing


def give_button(thing: Thing) -> ActionButton:
    """Its form asks to whom, and for a stack how many."""
    single = {"quantity": None} if thing.quantity <= 1 else {}
    return button("give", item=thing.id, money=None, **single)


def money_buttons() -> list[ActionButton]:
    return [button("give", msg("giving.pay_someone"), item=None, quantity=None), button("loot")]
