"""Actions that make a check on an attribute, a skill, a knowledge or a pool for magic."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, Field, model_validator

from resleeve.core.errors import Invalid, Refused
from resleeve.core.hints import Advanced, Choice, Hidden, Other, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Count, Name, Whole
from resleeve.core.validation import unknown
from resleeve.core.values import Value
from resleeve.rules.common.action import Result
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.actions.base import PhaseSixAction, Play, Rolling
from resleeve.rules.phasesix.actions.inventory import one_of
from resleeve.rules.phasesix.actions.roll_history import luck_left, record, undo_record, without_last_roll
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.dice_pool import CheckResult
from resleeve.rules.phasesix.entries.keys import ATTRIBUTES, KNOWLEDGE, OWN_KNOWLEDGE, SKILLS
from resleeve.rules.phasesix.sheet import PhaseSixSheet, knowledge_key, label, plain_key

ROLLABLE = (*ATTRIBUTES, *SKILLS, *KNOWLEDGE, "evasion")
_INVOLUNTARY = ("resistance", "endurance")
"""The checks that even the unconscious make."""


def _rollable(key: str) -> str:
    if key.startswith(OWN_KNOWLEDGE):
        return key
    if plain_key(key) not in ROLLABLE:
        raise Invalid(unknown(key, ROLLABLE))
    return plain_key(key)


def _rollables(character: PhaseSixCharacter) -> Iterator[Choice]:
    sheet = PhaseSixSheet(character)
    return (Choice(key, label(key)) for key in (*ATTRIBUTES, *sheet.skills, *sheet.knowledge, "evasion"))


Rollable = Annotated[Name, AfterValidator(_rollable), Pick(_rollables)]
Using = Annotated[
    tuple[Name, ...], one_of(lambda me: (i for i in me.body().running if i.situation)), Advanced()
]
"""A field for the implants whose situational bonus the player claims."""


def _group_result(state: Play, successes: int, needed: int) -> Result:
    passed = successes >= needed
    code = "phasesix.event.group_passed" if passed else "phasesix.event.group_failed"
    state.say(msg(code, successes=successes, needed=needed), "good" if passed else "bad", about=None)
    return {"successes": successes, "needed": needed, "success": passed}


class MakeCheck(Rolling):
    """Roll on an attribute, a skill or a knowledge."""

    do = "check"
    menu = "rolls"
    reads = frozenset({"shocked"})
    enough_successes = 0
    for_party = odds_step = True
    asked_with = ("attribute", "difficulty", "extra_dice")
    attribute: Annotated[Rollable, Field(validation_alias=AliasChoices("attribute", "skill", "knowledge"))]
    using: Using = ()
    extra_dice: Annotated[Whole, Advanced()] = 0
    """From the circumstances, such as the concealment of what is being looked for."""
    group_needs: Annotated[Count | None, Hidden()] = None
    group_has: Annotated[Count, Hidden()] = 0
    """In a group check, the successes of the others."""

    @model_validator(mode="before")
    @classmethod
    def _any_knowledge(cls, data: Any) -> Any:
        if isinstance(data, Mapping) and isinstance(data.get("knowledge"), str):
            return {**data, "knowledge": knowledge_key(data["knowledge"])}
        return data

    def is_deliberate(self, me: PhaseSixCharacter) -> bool:
        return self.attribute not in _INVOLUNTARY

    def run(self, state: Play) -> Result:
        sheet = PhaseSixSheet(state.me)
        if self.attribute not in (*ROLLABLE, *sheet.knowledge) and self.group_needs is None:
            known = (key.removeprefix(OWN_KNOWLEDGE) for key in (*sheet.knowledge, *KNOWLEDGE))
            cause = unknown(self.attribute.removeprefix(OWN_KNOWLEDGE), known)
            raise Refused(msg("phasesix.refused.not_owned", cause=cause))
        check = checks.check_on(sheet, self.attribute)
        check = checks.with_situations(sheet, check, self.attribute, self.using)
        check = check.more_dice((self.extra_dice, msg("common.modifier")))
        rolled = self.attempt(state, check.harder(checks.difficulty_term(self.difficulty)))
        if self.group_needs is None:
            return rolled.figures()
        group = _group_result(state, self.group_has + rolled.successes, self.group_needs)
        return {**rolled.figures(), "group": group}


class GroupCheck(PhaseSixAction):
    """Several characters roll, and their successes are added up. Each can then spend their own dice."""

    do = "group_check"
    menu = "rolls"
    joint = for_party = rolls = gm_only = final = True
    attribute: Rollable
    group: Annotated[tuple[Name, ...], Field(max_length=50), Other()] = ()
    needed: Annotated[Count, Field(ge=1)]
    difficulty: Whole = 0

    def run(self, state: Play) -> Result:
        others = {reference: state.other(reference) for reference in self.group}
        rolls = {}
        for reference, member in {"": state.me, **others}.items():
            state.say(msg("phasesix.event.group_member", name=member.name))
            check = checks.check_on(PhaseSixSheet(member), self.attribute)
            rolls[reference] = state.attempt(check.harder(checks.difficulty_term(self.difficulty)), reference)
        total = sum(rolled.successes for rolled in rolls.values())
        state.me = self._with_share(state.me, rolls[""], total)
        for reference, member in others.items():
            state.others[reference] = self._with_share(member, rolls[reference], total)
        return {
            **_group_result(state, total, self.needed),
            "rolls": [one.figures() for one in rolls.values()],
        }

    def _with_share(self, member: PhaseSixCharacter, rolled: CheckResult, total: int) -> PhaseSixCharacter:
        """The member with their part of the check as their last roll, to spend luck on."""
        if not (left := luck_left(member)):
            return without_last_roll(member)
        share = {"do": MakeCheck.do, "attribute": self.attribute, "difficulty": self.difficulty}
        share |= {"group_needs": self.needed, "group_has": total - rolled.successes}
        throws = (record(rolled.check, rolled.faces),)
        return member.replace(last_roll=undo_record(member, member, action=share, throws=throws, left=left))


class Cast(Rolling):
    """Roll a pool for a spell or other magic, against the caster's strain."""

    do = "cast"
    menu = "magic"
    reads = frozenset({"shocked"})
    enough_successes = 0
    odds_step = True
    pool: Whole

    def run(self, state: Play) -> Result:
        check = checks.casting(PhaseSixSheet(state.me), Value.of(self.pool), self.difficulty)
        return self.attempt(state, check).figures()
