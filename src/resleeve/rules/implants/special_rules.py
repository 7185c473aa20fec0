"""Field types for an implant's special rules: built-in weapons, situational bonuses and dice formulas."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from resleeve.core.errors import InputError, Invalid
from resleeve.core.messages import Message
from resleeve.core.model import EMPTY, Count, Map, Model, Name, Named, Whole
from resleeve.dice import Dice, Faces
from resleeve.dice.expression import parse

AttackSkill = Literal["hand_to_hand_combat", "shooting", "throwing"]
Condition = Literal["bleeding", "poisoned", "shocked", "burning"]
Protection = Literal[
    "normal", "critical", "sticky", "bleeding", "poison", "fire", "reflecting", "shock", "demonic"
]
CoverRoll = Annotated[Count, Field(ge=2, le=6)]


def _is_plain_number(formula: str) -> bool:
    return formula.isascii() and formula.isdigit() and len(formula) <= 5


def _valid_formula(formula: str) -> str:
    try:
        if not _is_plain_number(formula):
            parse(formula)
    except InputError as error:
        raise Invalid(error.problems[0].cause) from None
    return formula


Formula = Annotated[Name, AfterValidator(_valid_formula)]
"""A whole number, or dice such as `1d3+1`."""


def roll_formula(formula: str, dice: Dice, purpose: Message) -> tuple[int, Faces]:
    """Rolls a formula. Returns its total, never below 0, and the faces."""
    if _is_plain_number(formula):
        return int(formula), ()
    total, faces = parse(formula).roll(dice, purpose)
    return max(0, total), faces


class ImplantAttack(Model):
    """The figures of a built-in weapon."""

    area = "implants"

    skill: AttackSkill = "hand_to_hand_combat"
    damage: Whole = 0
    """The damage potential: dice added to the attack."""
    piercing: Count = 0
    range: Count = 1
    actions: Count = 1
    minimum_roll: Whole = 0
    """Added to the attack's minimum roll."""
    unarmed: bool = False
    """It counts as a weaponless attack, which gains from Strength and Quickness."""
    conditions: Map[Condition, Count] = EMPTY
    """What it adds to the victim's conditions when it wounds."""
    on_critical: Map[Condition, Count] = EMPTY
    """The same, but only when a critical hit wounds."""
    hits: Count | None = None
    """It scores this many hits with no roll."""
    resisted_at: Whole | None = None
    """No hits: the victim makes a Resistance check at this difficulty, or suffers the conditions."""
    steals_actions: Count = 0
    """What a victim who does not resist loses from their next turn."""


class Situation(Named):
    """A bonus that counts only when the player says that it applies. `name` says when: "by hearing"."""

    area = "implants"

    applies_to: tuple[Name, ...] = ()
    """Attributes, skills or knowledge; none means any roll."""
    dice: Whole = 0
    minimum_roll: Whole = 0

    def covers(self, *keys: str) -> bool:
        return not self.applies_to or any(key in self.applies_to for key in keys)
