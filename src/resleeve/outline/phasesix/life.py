"""Gear, money and the character's story."""

from collections.abc import Iterator

from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.model import Named
from resleeve.outline.parts import Offer, Row, Section, offer
from resleeve.outline.phasesix.play import figure
from resleeve.rules.phasesix.belongings import Belonging, OwnArmour, OwnItem, OwnWeapon
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.combat.protection import units
from resleeve.rules.phasesix.entries import Armour, Item, Lineage, Quirk
from resleeve.rules.phasesix.entries.keys import key_label
from resleeve.rules.phasesix.sheet import PhaseSixSheet, label


def note(entry: Named, *facts: Message) -> Message | None:
    """Its figures and its rules text."""
    if isinstance(entry, Lineage | Armour | Item | Quirk):
        facts += tuple(
            msg("implants.fact.effect", label=key_label(k), amount=n) for k, n in entry.effects.items()
        )
    if facts and entry.rules:
        return msg("implants.note", facts=facts, rules=entry.text("rules"))
    if entry.rules:
        return entry.text("rules")
    return msg("common.list", items=facts) if facts else None


def pending(sheet: PhaseSixSheet) -> Iterator[Row]:
    if sheet.character.creating:
        budget = msg("phasesix_life.budget", reputation=sheet["reputation_left"], money=sheet.character.money)
        offers = [offer("add_template"), offer("finish_creation")]
        yield Row(
            msg("phasesix_life.creating"), budget, offers=offers, tone="bad" if sheet.obstacles else "plain"
        )


def _facts(thing: Belonging) -> Iterator[Message]:
    if isinstance(thing, OwnWeapon):
        yield msg("phasesix_life.fact.damage", amount=thing.figure("damage"))
        yield from (modification.label for modification in thing.modifications)
    elif isinstance(thing, OwnArmour):
        yield from (units(kind, count) for kind, count in thing.protection.items())
        if thing.cover:
            yield msg("phasesix_life.fact.cover", roll=thing.cover)
        if thing.encumbrance:
            yield msg("phasesix_life.fact.encumbrance", amount=thing.encumbrance)
    elif thing.charges is not None:
        yield msg("implants.fact.charges", left=max(0, thing.charges - thing.used), most=thing.charges)
    if thing.stowed:
        yield msg("phasesix_life.stowed")


def _offers(thing: Belonging) -> Iterator[Offer]:
    if isinstance(thing, OwnItem):
        yield offer("use_item", item=thing.id)
        if thing.used:
            yield offer("refill_item", item=thing.id)
    if not isinstance(thing, OwnItem) or thing.effects or thing.stowed:
        name = msg("phasesix_life.offer.ready" if thing.stowed else "phasesix_life.offer.stow")
        yield offer("stow", name, gear=thing.id, away=not thing.stowed)
    if isinstance(thing, OwnWeapon):
        yield offer("modify_weapon", weapon=thing.id)
        if thing.modifications:
            yield offer("unmodify_weapon", weapon=thing.id)
    yield offer("sell_gear", gear=thing.id)


def money(sheet: PhaseSixSheet) -> Section:
    me = sheet.character
    weight = sum(thing.weight * (thing.count if isinstance(thing, OwnItem) else 1) for thing in me.gear)
    rows = [
        Row(msg("phasesix_life.money"), msg("numbers.money", amount=me.money)),
        Row(msg("phasesix_life.weight"), weight),
        figure(sheet, "concealment"),
    ]
    title = msg("phasesix_life.section.money")
    return Section("money", title, "gear", rows, [offer("give_money")], tiles=True, incidental="money")


def gear_sections(sheet: PhaseSixSheet) -> Iterator[Section]:
    me = sheet.character
    yield money(sheet)
    for key, buy in (("weapons", "buy_weapon"), ("armour", "buy_armour"), ("items", "buy_item")):
        rows = [
            Row(
                thing.label,
                getattr(thing, "count", ""),
                note=note(thing, *_facts(thing)),
                offers=list(_offers(thing)),
            )
            for thing in getattr(me, key)
        ]
        yield Section(key, msg(f"phasesix_life.section.{key}"), "gear", rows, [offer(buy)])


def _career(me: PhaseSixCharacter) -> Iterator[Row]:
    if me.lineage:
        yield Row(me.lineage.label, msg("entries.choice.lineage"), note=note(me.lineage))
    for template in me.templates:
        back = [offer("remove_template", template=template.id)] if me.creating else []
        yield Row(template.label, template.cost, note=note(template), offers=back)


def story_sections(sheet: PhaseSixSheet) -> Iterator[Section]:
    me = sheet.character
    left = msg("common.of", have=sheet["reputation_left"], most=me.reputation)
    rows = [Row(label("reputation_left"), left, "reputation_left"), *_career(me)]
    offers = [offer("add_template"), offer("give_points")]
    offers.append(offer("set_lineage", None if me.creating else msg("phasesix_life.offer.set_lineage")))
    if me.templates and not me.creating:
        offers.append(offer("remove_template", msg("phasesix_life.offer.remove_template")))
    yield Section("career", msg("phasesix_life.section.career"), "story", rows, offers)
    for kind in ("shadows", "contacts", "languages"):
        rows = [
            Row(own.label, note=note(own), offers=[offer("remove_note", kind=kind, name=own.name)])
            for own in getattr(me, kind)
        ]
        if kind == "shadows":
            rows += [Row(shadow.label, note=note(shadow)) for stage in me.career for shadow in stage.shadows]
        elif me.creating:
            rows.insert(0, Row(msg("phasesix_life.allowed"), sheet[kind], kind))
        yield Section(
            kind, msg(f"phasesix_life.section.{kind}"), "story", rows, [offer("add_note", kind=kind)]
        )
    rows = [Row(msg("common.field.notes"), note=verbatim(me.notes))] if me.notes else []
    offers = [offer("describe"), offer("give_destiny_dice"), offer("override"), offer("set")]
    yield Section("notes", msg("common.do.describe"), "story", rows, offers)
