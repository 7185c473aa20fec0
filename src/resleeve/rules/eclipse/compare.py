"""What would be different after resleeving, or after restoring a backup. Nothing is changed here."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from resleeve.core.messages import Message, msg
from resleeve.core.model import Number
from resleeve.rules.eclipse.attributes import attribute_label
from resleeve.rules.eclipse.builtin_catalogue import completed_skill, completed_trait
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, Ego
from resleeve.rules.eclipse.morph import Morph
from resleeve.rules.eclipse.points import ego_points
from resleeve.rules.eclipse.sheet import ATTRIBUTE_KEYS, EclipseSheet
from resleeve.rules.gurps.rows import Trait, active, walk

Facts = Mapping[str, tuple[Message, Number | bool]]

_OF_A_BODY = (*ATTRIBUTE_KEYS, "basic_speed", "move", "dodge", "dr", "fright_target", "strain", "energy")


class ComparedValue(NamedTuple):
    """`None` stands for what is absent, and `True` for what is there and has no figure."""

    key: str
    label: Message
    before: Number | bool | None
    after: Number | bool | None

    @property
    def name(self) -> Message:
        """The label, but of the points in a skill only the skill's name."""
        name: Message = self.label.values.get("skill", self.label)
        return name


def _changes(before: Facts, after: Facts) -> list[ComparedValue]:
    changes = (
        ComparedValue(key, label, *(side[key][1] if key in side else None for side in (before, after)))
        for key, (label, _) in {**before, **after}.items()
    )
    return [change for change in changes if change.before != change.after]


def _traits(traits: tuple[Trait, ...]) -> Iterator[tuple[str, tuple[Message, Number | bool]]]:
    for trait in active(map(completed_trait, traits)):
        if trait.children is None:
            yield f"trait.{trait.title}", (trait.label, True if trait.level is None else trait.level)
        if trait.self_control:
            label = msg("eclipse.detailed", name=msg("eclipse.choice.self_control"), detail=trait.label)
            yield f"self_control.{trait.title}", (label, trait.self_control)


def sleeved_in(character: EclipseCharacter, morph: Morph | str | None) -> EclipseCharacter:
    """The character in an owned morph, by its id, in any other morph, or in none."""
    if morph is None:
        return character.replace(sleeved=None)
    morph = character.owned(morph) if isinstance(morph, str) else morph
    return character.replace(morphs=(morph,), sleeved=morph.id)


def _in_the_flesh(character: EclipseCharacter) -> Facts:
    sheet, morph = EclipseSheet(character), character.morph
    values = sheet.values
    keys = [key for key in (*_OF_A_BODY, *(ability.key for ability in sheet.skills)) if key in values]
    facts: dict[str, tuple[Message, Number | bool]] = {
        key: (values[key].label, values[key].value.total) for key in keys
    }
    facts["injury"] = msg("eclipse_mind.roll.injury"), morph.injury if morph else 0
    facts |= {f"implant.{implant.name}": (implant.label, True) for implant in sheet.body.implants}
    if morph:
        facts |= {f"gear.{item.title}": (item.label, True) for item in morph.equipment}
        facts.update(_traits(morph.traits))
    return facts


def resleeve_changes(character: EclipseCharacter, morph: Morph | str | None) -> list[ComparedValue]:
    """The figures, skill levels, traits, implants and gear that differ in the other morph."""
    return _changes(_in_the_flesh(character), _in_the_flesh(sleeved_in(character, morph)))


def _in_the_mind(ego: Ego) -> Facts:
    facts: dict[str, tuple[Message, Number | bool]] = {
        id: (attribute_label(id), getattr(ego, id)) for id in EGO_COSTS
    }
    facts["points"] = msg("eclipse.points"), ego_points(ego).total
    facts["points_left"] = msg("eclipse.points_left"), ego.unspent_points
    facts |= {
        key: (msg(f"eclipse.{key}"), getattr(ego, key)) for key in ("stress", "derangement", "owed_points")
    }
    for skill in walk(map(completed_skill, ego.skills)):
        if skill.children is None:
            facts[f"skill.{skill.title}"] = msg("eclipse.points_in", skill=skill.label), skill.points
    facts.update(_traits(ego.traits))
    return facts


def ego_changes(before: Ego, after: Ego) -> list[ComparedValue]:
    return _changes(_in_the_mind(before), _in_the_mind(after))


def restore_changes(character: EclipseCharacter, label: str) -> list[ComparedValue]:
    """From today's ego to the backup's: what would be lost, and what harm would be undone."""
    return ego_changes(character.ego, character.backup(label).ego)
