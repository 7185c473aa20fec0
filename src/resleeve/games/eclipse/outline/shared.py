"""Rows that the ego and the morph both have."""

from collections.abc import Iterator, Sequence
from typing import Any

from resleeve.core.messages import Message, msg
from resleeve.outline.parts import ActionButton, SheetRow, button
from resleeve.rules.eclipse import rolls
from resleeve.rules.eclipse.compare import ComparedValue
from resleeve.rules.eclipse.rows import blanks
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.gurps.rows import Trait, active, walk

MOST_CHANGES = 8


def figure(sheet: EclipseSheet, key: str) -> list[SheetRow]:
    """The row for a figure, or none if the morph lacks it."""
    found = sheet.values.get(key)
    return [SheetRow(found.label, found.value.total, key)] if found else []


def attribute_row(sheet: EclipseSheet, id: str, *buttons: ActionButton) -> SheetRow:
    roll = button("roll", None, rolls.attribute_roll(sheet, id).chance, attribute=id)
    label, value = sheet.values[id]
    return SheetRow(label, value.total, id, roll=roll, buttons=buttons)


def noted(facts: Sequence[Any], rules: Message | None = None) -> Message | None:
    if rules and facts:
        return msg("eclipse_outline.note", facts=facts, rules=rules)
    return rules or (msg("common.list", items=facts) if facts else None)


def trait_rows(sheet: EclipseSheet, traits: Sequence[Trait], holder: str) -> Iterator[SheetRow]:
    counting = {id(trait) for trait in active(traits)}
    for trait in walk(traits):
        on = id(trait) in counting
        facts: list[Any] = [] if on else [msg("eclipse_outline.switched_off")]
        facts += [modifier.label for modifier in active(trait.modifiers) if modifier.children is None]
        roll = None
        if on and trait.self_control > 1:
            facts.append(msg("eclipse_outline.self_control", number=trait.self_control))
            chance = rolls.self_control_roll(sheet, trait).chance
            roll = button("self_control", None, chance, trait=trait.id)
        label = (
            trait.label
            if trait.level is None
            else msg("eclipse_outline.levelled", name=trait.label, level=trait.level)
        )
        cost = msg("eclipse_outline.cost", points=sheet.engine.cost(trait).total) if holder == "ego" else ""
        note = noted(facts, trait.text("rules") if trait.rules else None)
        yield SheetRow(label, cost, note=note, roll=roll, buttons=list(_trait_offers(trait, holder)))


def _trait_offers(trait: Trait, holder: str) -> Iterator[ActionButton]:
    which = {"trait": trait.id, "holder": holder}
    for blank in blanks(trait):
        yield button("fill_blank", msg("eclipse_outline.choose", blank=blank), blank=blank, **which)
    yield button("change_trait", **which)
    if trait.modifiers:
        yield button("switch_modifier", **which)
    yield button("remove_trait", **which)


def summary(changes: Sequence[ComparedValue]) -> list[Message]:
    told = [
        msg("eclipse_outline.change", label=c.label, before=c.before, after=c.after)
        for c in changes[:MOST_CHANGES]
    ]
    more = len(changes) - MOST_CHANGES
    return [*told, msg("eclipse_outline.more", count=more)] if more > 0 else told
