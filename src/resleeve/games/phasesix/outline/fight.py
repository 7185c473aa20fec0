"""The fight's sections: turn, weapons, protection, and the attacks that wait for an answer."""

from collections.abc import Iterator

from resleeve.core.messages import Message, msg
from resleeve.games.phasesix.outline.play import figure, rollable
from resleeve.outline.parts import ActionButton, Section, SheetRow, button, waiting_at
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.combat import defending, protection
from resleeve.rules.phasesix.combat.arms import (
    Arms,
    Bearing,
    arms_of,
    has_pair,
    piercing_of,
    skill_of,
    strike,
)
from resleeve.rules.phasesix.play_state import Fight, Incoming
from resleeve.rules.phasesix.sheet import PhaseSixSheet


def _reactions(sheet: PhaseSixSheet, attack: Incoming) -> Iterator[ActionButton]:
    me = sheet.character
    if sheet.helpless or (me.fight and not sheet.actions_left) or attack.resisted_at is not None:
        return
    if attack.melee:
        yield button(
            "defend",
            msg("phasesix_fight.choice.dodge"),
            defending.dodge(sheet, attack).chance,
            reaction="dodge",
        )
        if arms := defending.best_parry(me):
            yield button(
                "defend",
                msg("phasesix_fight.choice.parry"),
                defending.parry(sheet, arms).chance,
                reaction="parry",
            )
    if protection.shield_cover(me):
        yield button("defend", msg("phasesix_fight.choice.shield"), reaction="shield")


def pending(sheet: PhaseSixSheet) -> Iterator[SheetRow]:
    attacks = sheet.character.attacks
    for number, attack in enumerate(attacks):
        take = button("defend", msg("phasesix_fight.offer.take"), reaction="none")
        answers = (*_reactions(sheet, attack), take, button("waive_attack"))
        which = waiting_at(attacks, number)
        buttons = [answer._replace(action={**answer.action, **which}) for answer in answers]
        label = msg("phasesix_fight.pending", attacker=attack.attacker)
        yield SheetRow(label, protection.summary(attack), buttons=buttons, tone="bad")


def _stance(stance: str, held: bool) -> ActionButton:
    name = msg(f"phasesix_fight.choice.{stance}")
    return button(
        "stance", msg("phasesix_fight.offer.leave", stance=name) if held else name, stance=stance, leave=held
    )


def _moves(sheet: PhaseSixSheet, fight: Fight) -> Iterator[ActionButton]:
    me = sheet.character
    yield from (button("next_turn"), button("take_hits"), button("aim"), button("spend_action"))
    yield _stance("hunkered", me.hunkered)
    possible = {
        "shield_block": protection.shield_cover(me) is not None,
        "two_weapons": has_pair(me),
        "supported": any(weapon.skill == "shooting" for weapon in me.weapons),
    }
    yield from (
        _stance(key, key in fight.stances) for key in possible if possible[key] or key in fight.stances
    )
    if sheet.left("bonus_dice") or sheet.left("destiny_dice"):
        yield button("gain_action")
    yield button("end_fight")


def _turn(sheet: PhaseSixSheet) -> Section:
    me, fight = sheet.character, sheet.character.fight
    rows = [
        figure(sheet, "actions"),
        rollable(sheet, "evasion"),
        *(figure(sheet, k) for k in ("walk", "run", "crawl")),
    ]
    if fight is None:
        buttons = [
            button("start_fight"),
            button("take_hits"),
            *([_stance("hunkered", True)] if me.hunkered else []),
        ]
    else:
        buttons = list(_moves(sheet, fight))
        rows[0] = rows[0]._replace(value=msg("common.of", have=sheet.actions_left, most=sheet["actions"]))
        rows[:0] = [
            SheetRow(msg("phasesix_fight.initiative"), fight.initiative),
            SheetRow(msg("phasesix_fight.round"), fight.round),
        ]
    return Section("fight", msg("phasesix_fight.section.fight"), "fight", rows, buttons, tiles=True)


def _facts(sheet: PhaseSixSheet, arms: Arms) -> Iterator[Message]:
    figures = arms.figures
    yield msg("phasesix_fight.part.range", count=figures.range)
    if piercing := piercing_of(sheet, arms):
        yield msg("phasesix_fight.part.piercing", count=piercing)
    for key, level in figures.conditions.items():
        yield msg("common.figure", label=checks.condition_label(key), total=level)
    if figures.actions != 1:
        yield msg("phasesix_fight.part.actions", count=figures.actions)
    if arms.weapon and arms.weapon.ammunition is not None:
        yield msg(
            "phasesix_fight.part.ammunition", left=arms.weapon.ammunition, most=arms.keyword("capacity")
        )
    if not arms.ready:
        yield msg("phasesix_life.stowed" if arms.weapon else "implants.choice.idle")


def _attacks(sheet: PhaseSixSheet, arms: Arms) -> Iterator[ActionButton]:
    bearing = Bearing.of(sheet.character.fight)
    for mode in arms.modes:
        check = strike(sheet, arms, mode, bearing)
        name = msg(f"phasesix_fight.choice.{mode}") if mode != arms.modes[0] else None
        yield button("attack", name, check.chance if arms.rolls else None, weapon=arms.id, mode=mode)
        for implant in checks.situational(sheet, skill_of(mode)) if name is None and arms.rolls else ():
            if implant.situation and implant.situation.applies_to:
                helped = checks.in_situations(sheet, check, skill_of(mode), [implant.id])
                name = msg("phasesix.offer.using", implant=implant.label, situation=implant.situation.label)
                yield button("attack", name, helped.chance, weapon=arms.id, mode=mode, using=[implant.id])


def _arms(sheet: PhaseSixSheet, arms: Arms) -> SheetRow:
    roll, *buttons = _attacks(sheet, arms) if arms.ready else (None,)
    if arms.weapon and arms.weapon.fired:
        buttons.append(button("reload", weapon=arms.id))
    if arms.weapon and not arms.ready:
        buttons.append(button("stow", msg("phasesix_life.offer.ready"), gear=arms.id, away=False))
    elif arms.implant and arms.implant.state == "idle":
        buttons.append(button("activate", implant=arms.implant.id))
    dice = msg("phasesix_fight.part.dice", count=strike(sheet, arms, arms.modes[0], Bearing()).pool)
    note = msg("common.list", items=list(_facts(sheet, arms)))
    return SheetRow(
        arms.label, dice if arms.rolls else "", note=note, roll=roll, buttons=[o for o in buttons if o]
    )


def _protection(sheet: PhaseSixSheet) -> Iterator[SheetRow]:
    for stock in protection.pool(sheet):
        key = "protection" if stock.key == protection.INNATE else ""
        left = msg("common.of", have=stock.left, most=stock.most)
        yield SheetRow(protection.kind_label(stock.kind), left, key, note=stock.source)
    for ward in protection.wards(sheet):
        label = msg("phasesix_fight.ward", condition=checks.condition_label(ward.kind))
        yield SheetRow(label, msg("common.of", have=ward.left, most=ward.most), note=ward.source)
    for key in ("resistances", "weaknesses"):
        if listed := getattr(sheet.character, key):
            yield SheetRow(msg(f"phasesix_fight.{key}"), listed)


def sections(sheet: PhaseSixSheet) -> Iterator[Section]:
    yield _turn(sheet)
    rows = [_arms(sheet, arms) for arms in arms_of(sheet.character)]
    yield Section("attacks", msg("phasesix_fight.section.attacks"), "fight", rows, [button("throw")])
    if rows := list(_protection(sheet)):
        yield Section("protection", msg("phasesix_fight.section.protection"), "fight", rows)
