"""The ego's sections: attributes, sanity, skills, traits and backups."""

from collections.abc import Iterator

from resleeve.core import limits
from resleeve.core.messages import msg, verbatim
from resleeve.games.eclipse.outline.shared import attribute_row, figure, noted, summary, trait_rows
from resleeve.outline.parts import ActionButton, Section, SheetRow, button
from resleeve.rules.eclipse import rolls
from resleeve.rules.eclipse.compare import restore_changes
from resleeve.rules.eclipse.ego import EGO_COSTS
from resleeve.rules.eclipse.points import next_level
from resleeve.rules.eclipse.sheet import Ability, EclipseSheet, total


def sections(sheet: EclipseSheet) -> Iterator[Section]:
    me = sheet.character
    attributes = [
        attribute_row(sheet, id, button("set_attribute", attribute=id, level=getattr(me.ego, id) + 1))
        for id in EGO_COSTS
    ]
    social = [button("roll"), button("contest"), button("influence"), button("reaction"), button("roll_dice")]
    yield Section(
        "ego",
        msg("eclipse.field.ego"),
        "play",
        [*attributes, *figure(sheet, "basic_speed")],
        social,
        tiles=True,
    )
    yield _sanity(sheet)
    yield Section("backups", msg("eclipse.field.backups"), "play", list(_backups(sheet)), [button("backup")])
    learning = [button("set_skill", msg("eclipse_outline.new_skill")), button("learn_skill")]
    yield Section(
        "skills", msg("eclipse.field.skills"), "play", [_skill(sheet, a) for a in sheet.skills], learning
    )
    traits = list(trait_rows(sheet, sheet.build.traits[: len(me.ego.traits)], "ego"))
    adding = [button("add_trait"), button("new_trait"), *([button("add_modifier")] if traits else [])]
    yield Section("traits", msg("eclipse.field.traits"), "play", traits, adding)
    if situational := list(_situational(sheet)):
        yield Section("situational", msg("eclipse_outline.situational"), "play", situational)
    points = [*figure(sheet, "points"), *figure(sheet, "points_left")]
    growing = [
        *([button("finish_creation")] if me.creating else []),
        button("give_points"),
        button("add_package"),
    ]
    yield Section("points", msg("eclipse.field.points"), "story", points, growing, tiles=True)
    notes = [SheetRow(msg("common.field.notes"), note=verbatim(me.notes))] if me.notes else []
    yield Section(
        "notes",
        msg("common.field.notes"),
        "story",
        notes,
        [button("describe"), button("override"), button("set")],
    )


def tracks(sheet: EclipseSheet) -> list[SheetRow]:
    """The rows for Stress and Derangement, shown as penalties against their limits."""
    limit = -max(0, sheet.nerve.will)
    return [
        SheetRow(
            msg(f"eclipse.{key}"),
            msg("common.of", have=-amount, most=limit),
            tone="bad" if amount else "plain",
        )
        for key, amount in (("stress", sheet.mind.stress), ("derangement", sheet.mind.derangement))
    ]


def _sanity(sheet: EclipseSheet) -> Section:
    chance = rolls.fright_check(sheet, sanity_blasting=True).chance
    frights = [button("fright", msg("eclipse_mind.blasting_check"), chance, sanity_blasting=True)]
    if not sheet.nerve.unfazeable:
        frights.insert(0, button("fright", None, chance))
    rows = [
        *tracks(sheet),
        SheetRow(msg("eclipse.fright_penalty"), -sheet.fright_penalty.total, "fright_penalty"),
        figure(sheet, "fright_target")[0]._replace(roll=frights[0]),
    ]
    passing = [
        button("relax", minutes=10),
        button("rest", None, _healing_chance(sheet)),
        button("end_day"),
        button("downtime"),
    ]
    return Section(
        "sanity",
        msg("eclipse_outline.sanity"),
        "play",
        rows,
        [*frights, button("shake"), *passing],
        tiles=True,
    )


def _situational(sheet: EclipseSheet) -> Iterator[SheetRow]:
    """Rows for reaction bonuses, and for bonuses that apply only in a situation that the players judge."""
    for code, found in (
        ("eclipse_outline.reaction", sheet.engine.reactions),
        ("common.list", sheet.engine.conditionals),
    ):
        for situation, value in found.items():
            sources = noted([term.reason for term in value.terms])
            yield SheetRow(msg(code, items=situation), msg("common.signed", amount=value.total), note=sources)


def _healing_chance(sheet: EclipseSheet) -> float | None:
    roll = rolls.healing_roll(sheet)
    return roll.chance if roll else None


def _skill(sheet: EclipseSheet, ability: Ability) -> SheetRow:
    skill = ability.skill
    facts = [msg("eclipse_outline.points", points=skill.points)]
    if skill.attribute in sheet.engine.attributes.definitions and skill.difficulty:
        based_on = sheet.engine.attributes.label(skill.attribute or "")
        facts.insert(
            0,
            msg(
                "eclipse_outline.based",
                attribute=based_on,
                difficulty=msg(f"gurps.choice.{skill.difficulty}"),
            ),
        )
    buttons: list[ActionButton] = []
    if len(ability.name) <= limits.NAME:
        buttons.append(
            button("set_skill", msg("eclipse_outline.train"), name=ability.name, points=next_level(skill))
        )
    if ability.level is None or not buttons:
        return SheetRow(skill.label, total(ability.level), note=noted(facts), buttons=buttons)
    roll = button("roll", None, rolls.ability_roll(sheet, ability).chance, skill=ability.name)
    return SheetRow(skill.label, ability.level.total, ability.key, noted(facts), roll, buttons)


def _backups(sheet: EclipseSheet) -> Iterator[SheetRow]:
    """A row for each backup. Comparing is slow, so only the newest shows what a restore would change."""
    me = sheet.character
    for backup in reversed(me.backups):
        note = None
        if backup is me.backups[-1]:
            changes = [] if backup.ego == me.ego else summary(restore_changes(me, backup.label))
            note = (
                msg("eclipse_outline.restoring", changes=changes)
                if changes
                else msg("eclipse_outline.up_to_date")
            )
        buttons = [button(do, label=backup.label) for do in ("restore", "fork", "delete_backup")]
        yield SheetRow(
            verbatim(backup.label),
            "" if backup.label.startswith(backup.date) else backup.date,
            note=note,
            buttons=buttons,
        )
