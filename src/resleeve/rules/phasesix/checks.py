"""What is rolled for each purpose. Play, the sheet's buttons and the odds all start from these."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.core.values import Term, Value
from resleeve.rules.implants.implant import Implant
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.dice_pool import Check
from resleeve.rules.phasesix.entries import Spell
from resleeve.rules.phasesix.entries.keys import ATTRIBUTES, PHYSIS, SKILLS
from resleeve.rules.phasesix.sheet import HUMAN, PhaseSixSheet, basis, label, taken_from

K = TypeVar("K", bound=Check)
SAVES = {
    "dying": "resistance",
    "unconscious": "willpower",
    "bleeding": "endurance",
    "poisoned": "resistance",
    "shocked": "endurance",
}
"""Each condition with the attribute of its saving roll, in the order in which they are rolled."""


def condition_label(condition: str) -> Message:
    return msg(f"phasesix.condition.{condition}")


def difficulty_term(difficulty: int) -> Term:
    return Term(difficulty, msg("common.difficulty"))


def _foundations(key: str) -> tuple[str, ...]:
    """A knowledge with its skill, and a skill with its attribute."""
    under = basis(key)
    return (key, *_foundations(under)) if under else (key,)


def _hindrances(me: PhaseSixCharacter, key: str | None, attack: bool) -> Iterator[Term]:
    if me.poisoned:
        yield Term(me.poisoned, condition_label("poisoned"))
    if me.burning and (attack or key == "perception"):
        yield Term(me.burning, condition_label("burning"))
    if me.hunkered and (attack or key == "evasion" or (key and _foundations(key)[-1] in PHYSIS)):
        yield Term(1, condition_label("hunkered"))


def own_check(
    sheet: PhaseSixSheet, what: str, dice: Value, key: str | None = None, *, attack: bool = False
) -> Check:
    """Any pool, as the character's conditions leave it (P4)."""
    me = sheet.character
    if me.shocked:
        dice = dice.plus(-me.shocked, condition_label("shocked"))
    threshold = sheet.value("minimum_roll")
    for amount, reason in _hindrances(me, key, attack):
        threshold = threshold.plus(amount, reason)
    return Check(what, dice, threshold)


def check_on(sheet: PhaseSixSheet, key: str, what: str | None = None, *, attack: bool = False) -> Check:
    """On one of the sheet's values."""
    return own_check(sheet, what or key, taken_from(key, sheet[key]), key, attack=attack)


def situational(sheet: PhaseSixSheet, key: str) -> Iterator[Implant]:
    """The running implants whose bonus can count on a roll, if the player says that it does."""
    for implant in sheet.body.implants:
        if implant.situation and implant.running:
            keys = _foundations(key)[: 2 if basis(key) in SKILLS else 1]
            if implant.situation.covers(*keys):
                yield implant


def in_situations(sheet: PhaseSixSheet, check: K, key: str, using: Iterable[str]) -> K:
    for id in dict.fromkeys(using):
        implant = sheet.body.get(id)
        if implant.situation is None or implant not in situational(sheet, key):
            raise Refused(msg("phasesix.refused.no_help", implant=implant.label))
        check = check.more_dice((implant.situation.dice, implant.label))
        check = check.harder((implant.situation.minimum_roll, implant.label))
    return check


def helped(sheet: PhaseSixSheet, check: K, key: str, using: Collection[str]) -> K:
    """For an action of several rolls: with those of the claimed implants that bear on this one."""
    claimed = {sheet.body.get(id).id for id in using}
    return in_situations(sheet, check, key, (i.id for i in situational(sheet, key) if i.id in claimed))


def able(character: PhaseSixCharacter) -> PhaseSixSheet:
    """The sheet of someone who can act."""
    sheet = PhaseSixSheet(character)
    if sheet.helpless:
        raise Refused(msg("phasesix.refused.helpless", name=character.name))
    return sheet


def _by(who: int | PhaseSixCharacter, what: str, key: str) -> Check:
    """A roll of another character, or of someone who is only known by their dice."""
    if isinstance(who, int):
        return Check(what, Value.of(who), Value.of(HUMAN["minimum_roll"]))
    return replace(check_on(able(who), key, what), roller=who.name)


def surgery(surgeon: int | PhaseSixCharacter, implant: Implant, difficulty: int = 0) -> Check:
    """B12. Someone who never learned Medicine rolls the First aid that it rests on."""
    return _by(surgeon, "surgery", "medicine").harder(
        (implant.strain, msg("phasesix.reason.implant_strain", implant=implant.label)),
        difficulty_term(difficulty),
    )


def patient_strain(patient: PhaseSixCharacter) -> Term:
    """B5."""
    return Term(int(patient.body().heal_penalty), msg("implants.heal_penalty"))


def healing(patient: PhaseSixCharacter, healer: int | PhaseSixCharacter, difficulty: int = 0) -> Check:
    """A character heals with the better of First aid and Medicine."""
    key = (
        "first_aid"
        if isinstance(healer, int)
        else max("first_aid", "medicine", key=PhaseSixSheet(healer).__getitem__)
    )
    return _by(healer, "heal", key).harder(patient_strain(patient), difficulty_term(difficulty))


def casting(sheet: PhaseSixSheet, dice: Value, difficulty: int = 0) -> Check:
    """B6, and the encumbrance of heavy armour."""
    heavy = [(a.encumbrance, a.label) for a in sheet.character.worn if a.category == "heavy_armour"]
    return own_check(sheet, "cast", dice).harder(
        (int(sheet.body.magic_penalty), msg("implants.magic_penalty")), *heavy, difficulty_term(difficulty)
    )


def plain_casting(sheet: PhaseSixSheet, difficulty: int = 0) -> Check:
    return casting(sheet, Value.of(sheet["spell_casting"], label("spell_casting")), difficulty)


def spell(sheet: PhaseSixSheet, cast: Spell, patient: PhaseSixCharacter, difficulty: int = 0) -> Check:
    """A healing spell bears the patient's strain as well as the caster's (B6)."""
    check = plain_casting(sheet, difficulty)
    if cast.attribute and cast.attribute in ATTRIBUTES:
        check = check.more_dice((sheet[cast.attribute], label(cast.attribute)))
    return check.harder(patient_strain(patient)) if cast.heals or cast.type == "healing" else check


def healing_magic(patient: PhaseSixCharacter, caster: PhaseSixCharacter, difficulty: int = 0) -> Check:
    """Another character's Spell casting, for a spell that is not on their sheet."""
    check = plain_casting(able(caster), difficulty).harder(patient_strain(patient))
    return replace(check, roller=caster.name)


def discharge(sheet: PhaseSixSheet, balance: int) -> Check:
    """B9."""
    dice = Value.of(sheet["resistance"], label("resistance"))
    return own_check(sheet, "discharge", dice).harder((balance, msg("implants.energy")))


def resting(sheet: PhaseSixSheet, what: str = "rest") -> Check:
    """P6: for wounds (`rest`) or for `arcana`. Shocked takes no dice from either."""
    threshold = sheet.value("rest_minimum_roll").plus_all(_hindrances(sheet.character, None, False))
    return Check(what, sheet.value(f"{what}_dice"), threshold)


def stress_test(sheet: PhaseSixSheet) -> Check:
    return own_check(sheet, "stress", sheet.value("stress_dice"))


def saving_roll(sheet: PhaseSixSheet, condition: str) -> Check:
    """No condition hinders it."""
    attribute = SAVES[condition]
    needed = sheet.character.unconscious if condition == "unconscious" else 1
    dice = Value.of(sheet[attribute], label(attribute))
    return Check(f"save_{condition}", dice, sheet.value("minimum_roll"), needed=needed)
