"""The sections for health, conditions, attributes and skills."""

from collections.abc import Iterator

from resleeve.core.messages import msg
from resleeve.outline.implants import implant_vitals
from resleeve.outline.parts import ActionButton, Section, SheetRow, button
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.character import CONDITIONS
from resleeve.rules.phasesix.entries.keys import PERSONA, PHYSIS
from resleeve.rules.phasesix.play_state import LUCK
from resleeve.rules.phasesix.sheet import PhaseSixSheet, label


def figure(sheet: PhaseSixSheet, key: str) -> SheetRow:
    return SheetRow(label(key), sheet[key], key)


def rollable(sheet: PhaseSixSheet, key: str) -> SheetRow:
    check = checks.check_on(sheet, key)
    helped = [
        button(
            "check",
            msg("phasesix.offer.using", implant=implant.label, situation=implant.situation.label),
            checks.in_situations(sheet, check, key, [implant.id]).chance,
            attribute=key,
            using=[implant.id],
        )
        for implant in checks.situational(sheet, key)
        if implant.situation and implant.situation.applies_to
    ]
    return SheetRow(
        label(key), sheet[key], key, roll=button("check", None, check.chance, attribute=key), buttons=helped
    )


def _health(sheet: PhaseSixSheet) -> SheetRow:
    me = sheet.character
    value = msg("common.of", have=sheet.health, most=sheet["max_health"])
    if me.boosts:
        value = msg("phasesix.with_boosts", health=value, boosts=me.boosts)
    hurt = sheet.health * 2 <= sheet["max_health"]
    return SheetRow(msg("phasesix.health"), value, "max_health", tone="bad" if hurt else "plain")


def vitals(sheet: PhaseSixSheet) -> list[SheetRow]:
    me = sheet.character
    states = [
        msg("common.figure", label=checks.condition_label(key), total=getattr(me, key))
        for key in CONDITIONS
        if getattr(me, key)
    ]
    states += [checks.condition_label(key) for key in ("hunkered", "dread") if getattr(me, key)]
    if me.dead:
        states = [checks.condition_label("dead")]
    rows = [
        _health(sheet),
        SheetRow(
            msg("phasesix.section.conditions"),
            states or msg("phasesix.none"),
            tone="bad" if states else "plain",
        ),
        *implant_vitals(sheet.body),
    ]
    if me.fight:
        rows.append(SheetRow(label("actions"), sheet.actions_left, "actions"))
    if me.options.horror:
        stress = msg("common.of", have=sheet.stress, most=sheet["max_stress"])
        rows.append(
            SheetRow(msg("phasesix.stress"), stress, "max_stress", tone="bad" if me.dread else "plain")
        )
    return rows


def _conditions(sheet: PhaseSixSheet) -> Iterator[SheetRow]:
    me = sheet.character
    for key in CONDITIONS:
        if level := getattr(me, key):
            end = button("set_condition", msg("phasesix.offer.end"), condition=key, level=0)
            name = checks.condition_label("dead" if me.dead and key == "dying" else key)
            yield SheetRow(name, level, note=msg(f"phasesix.about.{key}"), buttons=[end], tone="bad")


def _recovery(sheet: PhaseSixSheet) -> list[ActionButton]:
    me = sheet.character
    chance = checks.resting(sheet).chance if me.wounds else None
    time = [] if me.fight else [button("rest", None, chance), button("end_day"), button("downtime")]
    return [*time, button("heal"), button("first_aid"), button("change_health"), button("set_condition")]


def sections(sheet: PhaseSixSheet) -> Iterator[Section]:
    me = sheet.character
    for name, keys in (("persona", PERSONA), ("physis", PHYSIS)):
        rows = [rollable(sheet, key) for key in keys]
        yield Section(name, msg(f"phasesix.section.{name}"), "play", rows, tiles=True)
    free = [button("check"), button("group_check"), button("cast"), button("roll_dice")]
    if sheet.left("bonus_dice") or sheet.left("destiny_dice"):
        free.append(button("add_dice", msg("phasesix.offer.add_dice_for")))
    if sheet.left("rerolls") or sheet.left("destiny_dice"):
        free.append(button("reroll", msg("phasesix.offer.reroll_for")))
    yield Section(
        "skills", msg("phasesix.section.skills"), "play", [rollable(sheet, k) for k in sheet.skills], free
    )
    if sheet.knowledge:
        rows = [rollable(sheet, key) for key in sheet.knowledge]
        yield Section("knowledge", msg("phasesix.section.knowledge"), "play", rows)
    health = [
        SheetRow(msg("phasesix.field.wounds"), me.wounds),
        figure(sheet, "rest_dice"),
        figure(sheet, "minimum_roll"),
    ]
    health += [
        SheetRow(label(key), msg("common.of", have=sheet.left(key), most=sheet[key]), key)
        for key in LUCK
        if sheet[key] or sheet.left(key)
    ]
    yield Section("health", msg("phasesix.section.health"), "play", health, _recovery(sheet), tiles=True)
    if conditions := list(_conditions(sheet)):
        saves = [] if me.fight else [button("next_turn", msg("phasesix.offer.saves"))]
        yield Section("conditions", msg("phasesix.section.conditions"), "play", conditions, saves)
