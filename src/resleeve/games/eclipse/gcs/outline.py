"""A `.gcs` file's sheet laid out for reading. Nothing on it can be played before it is converted."""

from collections.abc import Iterator, Mapping

from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.values import Value
from resleeve.games.eclipse.gcs.sheets import GcsSheet
from resleeve.outline.parts import Outline, Section, SheetRow
from resleeve.rules.gurps import units
from resleeve.rules.gurps.engine import Attack, Figures, load
from resleeve.rules.gurps.rows import Trait, walk


def outline(sheet: GcsSheet, metric: bool = False) -> Outline:
    computed = sheet.computed
    attributes = [
        SheetRow(one.label, value.total, key)
        for key, one in computed.attributes.definitions.items()
        if (value := computed.attribute(key))
    ]
    traits = [
        SheetRow(trait_label(trait), computed.cost(trait).total, f"trait.{trait.id}")
        for trait in computed.traits
        if trait.children is None
    ]
    skills = [
        SheetRow(skill.label, level and level.total, f"skill.{skill.id}" if level else "")
        for skill, level, _ in computed.skills
    ]
    gear = [
        SheetRow(
            item.label,
            units.weight(load.total_weight(item), metric),
            note=msg("gcs.count", count=item.quantity),
        )
        for item in walk(sheet.build.equipment)
    ]
    sections = (
        Section("attributes", msg("gcs.sheet.attributes"), "play", attributes, tiles=True),
        Section("derived", msg("gcs.sheet.derived"), "play", list(_derived(computed, metric)), tiles=True),
        Section("traits", msg("gcs.sheet.traits"), "play", traits),
        Section("skills", msg("gcs.sheet.skills"), "play", skills),
        Section(
            "weapons", msg("gcs.sheet.weapons"), "fight", [_attack(one, metric) for one in computed.attacks]
        ),
        Section("reactions", msg("gcs.sheet.reactions"), "play", _situations(computed.reactions)),
        Section("conditionals", msg("gcs.sheet.conditionals"), "play", _situations(computed.conditionals)),
        Section("equipment", msg("gcs.side.gear"), "gear", gear),
    )
    subtitle = msg("gcs.sheet.subtitle", points=sheet.spent_points)
    return Outline(sheet, subtitle, (), (), [section for section in sections if section.rows])


def trait_label(trait: Trait) -> Message:
    return trait.label if trait.level is None else msg("gcs.at_level", name=trait.label, level=trait.level)


def _derived(computed: Figures, metric: bool) -> Iterator[SheetRow]:
    for key, value in (("move", computed.move()), ("dodge", computed.dodge())):
        if value:
            yield SheetRow(msg(f"gcs.sheet.{key}"), value.total, f"current.{key}")
    if computed.thrust:
        yield SheetRow(msg("gcs.sheet.thrust"), verbatim(str(computed.thrust)))
        yield SheetRow(msg("gcs.sheet.swing"), verbatim(str(computed.swing)))
    yield SheetRow(msg("gcs.sheet.dr"), computed.dr().total)
    yield SheetRow(msg("gcs.sheet.lift"), units.weight(computed.basic_lift, metric))
    yield SheetRow(msg("gcs.sheet.carried"), units.weight(computed.carried_weight, metric))


def _attack(attack: Attack, metric: bool) -> SheetRow:
    details: list[Message | str] = [attack.damage_text] if attack.damage_text else []
    for key in ("parry", "block"):
        if value := getattr(attack, key):
            details.append(msg("common.figure", label=msg(f"gcs.sheet.{key}"), total=value.total))
    if attack.max_range:
        details.append(units.distance(attack.max_range, metric))
    return SheetRow(attack.label, attack.level and attack.level.total, note=msg("common.list", items=details))


def _situations(found: Mapping[str, Value]) -> list[SheetRow]:
    return [
        SheetRow(verbatim(text), msg("common.signed", amount=value.total)) for text, value in found.items()
    ]
