"""What play leaves on a character for a while: a fight, attacks to answer, a roll to settle again."""

from typing import Annotated, Literal

from pydantic import Field

from resleeve.core import limits
from resleeve.core.model import EMPTY, Count, Foreign, Map, Model, Name, Whole
from resleeve.rules.implants.mechanisms import Condition

Luck = Literal["bonus_dice", "destiny_dice", "rerolls"]
LUCK: tuple[Luck, ...] = ("bonus_dice", "destiny_dice", "rerolls")
Intent = Literal["wound", "knock_out", "disarm", "finish"]
StoredFaces = Annotated[tuple[Annotated[Count, Field(ge=1)], ...], Field(max_length=limits.POOL)]


class Fight(Model):
    initiative: Count = 0
    round: Count = 0
    """How many of the character's turns have begun."""
    used: Count = 0
    """Actions, since the turn began."""
    gained: Count = 0
    """Actions beyond the character's own. Before the first turn, the quick reaction is one."""
    stolen: Count = 0
    """Actions that the next turn will lack."""
    recoil: Count = 0
    """Shots in a row."""
    aimed: Count = 0
    steadied: Count = 0
    stances: tuple[Literal["shield_block", "two_weapons", "supported"], ...] = ()
    protection_used: Map[str, Count] = EMPTY
    """By the `key` of a `combat.protection.Stock`."""


class Incoming(Model):
    """An attack that has been rolled, and that its target has yet to answer."""

    attacker: Name | None = None
    hits: Annotated[Count, Field(le=limits.POOL)] = 0
    criticals: Annotated[tuple[Count, ...], Field(max_length=limits.POOL)] = ()
    """For each critical hit, the wounds that it adds for being megacritical."""
    wounds_each: Count = 1
    piercing: Count = 0
    melee: bool = False
    demonic: bool = False
    intent: Intent = "wound"
    conditions: Map[Condition, Count] = EMPTY
    on_critical: Map[Condition, Count] = EMPTY
    resisted_at: Whole | None = None
    steals_actions: Count = 0

    @property
    def total(self) -> int:
        return self.hits + len(self.criticals)


class Thrown(Model):
    """The dice of one throw. Only a check has a `minimum`."""

    what: Name
    pool: Count = 0
    minimum: Count | None = None
    faces: StoredFaces = ()
    destiny: StoredFaces = ()


class Changes(Model):
    """How to take an action back: the fields' earlier data, and a checksum of what it left in them."""

    before: Map[str, Foreign] = EMPTY
    after: int = 0


class LastRoll(Model):
    """Kept only while someone has a die or a reroll to spend on it."""

    action: Map[str, Foreign]
    throws: Annotated[tuple[Thrown, ...], Field(max_length=64)]
    changes: Changes = Changes.model_construct()
    others: Map[Name, Changes] = EMPTY
    """By the action's references to other characters."""
    roller: Name | None = None
    """The name of the surgeon or healer whose dice count, if that is another character."""
    left: Map[Luck, Count] = EMPTY
    """What the roller had to spend when they rolled."""
