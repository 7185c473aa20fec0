"""The extensions for magic and horror."""

from collections.abc import Iterator

from resleeve.core.messages import Message, msg
from resleeve.outline.parts import Row, Section, offer
from resleeve.outline.phasesix.life import note
from resleeve.outline.phasesix.play import figure
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.belongings import OwnSpell
from resleeve.rules.phasesix.sheet import PhaseSixSheet, label


def pending(sheet: PhaseSixSheet) -> Iterator[Row]:
    me = sheet.character
    if me.options.horror and me.owed_quirks:
        offers = [offer("take_quirk"), offer("cure_quirk", msg("phasesix_beyond.offer.waive"))]
        yield Row(msg("phasesix_beyond.pending", count=me.owed_quirks), offers=offers, tone="bad")


def _facts(spell: OwnSpell) -> Iterator[Message]:
    yield msg("phasesix_beyond.fact.power", amount=spell.figure("power"))
    yield msg("phasesix_fight.part.range", count=spell.figure("range"))
    yield msg("phasesix_fight.part.actions", count=spell.figure("actions"))
    if spell.duration:
        yield spell.text("duration")
    if spell.concentration:
        yield msg("phasesix_beyond.fact.concentration")
    yield from (modification.label for modification in spell.modifications)


def _spell(sheet: PhaseSixSheet, spell: OwnSpell) -> Row:
    me = sheet.character
    offers = [offer("modify_spell", spell=spell.id), offer("forget_spell", spell=spell.id)]
    return Row(
        spell.label,
        msg("phasesix_beyond.fact.arcana", amount=spell.figure("arcana")),
        note=note(spell, *_facts(spell)),
        roll=offer("cast_spell", None, checks.spell(sheet, spell, me).chance, spell=spell.id),
        offers=offers,
        tone="good" if me.concentrating == spell.id else "plain",
    )


def sections(sheet: PhaseSixSheet) -> Iterator[Section]:
    me = sheet.character
    if me.options.magic:
        arcana = msg("common.of", have=sheet.left("arcana"), most=sheet["max_arcana"])
        rows = [Row(msg("phasesix.arcana"), arcana, "max_arcana"), figure(sheet, "spell_points_left")]
        rows += [_spell(sheet, spell) for spell in me.spells]
        offers = [offer("end_spell")] if me.concentrating else []
        offers += [offer("learn_spell"), offer("redirect_spell"), offer("duel")]
        yield Section("magic", msg("phasesix.field.magic"), "play", rows, offers)
    if me.options.horror:
        test = offer("stress_test", None, checks.stress_test(sheet).chance)
        rows = [
            Row(
                msg("phasesix.stress"),
                msg("common.of", have=sheet.stress, most=sheet["max_stress"]),
                "max_stress",
            ),
            figure(sheet, "base_stress"),
            Row(label("stress_dice"), sheet["stress_dice"], "stress_dice", roll=test),
            *(Row(q.label, note=note(q), offers=[offer("cure_quirk", quirk=q.id)]) for q in me.quirks),
        ]
        yield Section("horror", msg("phasesix.field.horror"), "play", rows, [offer("change_stress")])
