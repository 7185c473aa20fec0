"""Actions that change wounds, boosts and conditions."""

from typing import Annotated, Literal

from resleeve.core.hints import Advanced, Other
from resleeve.core.messages import msg
from resleeve.core.model import Count, Name, Whole, half
from resleeve.rules.common.action import NOTHING, Result
from resleeve.rules.common.participants import Practitioner, person
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.actions.action_costs import spend_actions
from resleeve.rules.phasesix.actions.base import PhaseSixAction, Play, Rolling, require_alive
from resleeve.rules.phasesix.actions.effects import apply_health
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.sheet import PhaseSixSheet


class Heal(PhaseSixAction):
    """Be healed by someone else: half their successes, or a spell's `amount`."""

    do = "heal"
    menu = "care"
    reads = NOTHING
    healing_check = "heal"
    deliberate = False
    rolls = odds_step = True
    healer: Practitioner
    difficulty: Whole = 0
    amount: Annotated[Count | None, Advanced()] = None
    healer_strain: Annotated[Count, Advanced()] = 0

    def enough_successes_for(self, me: PhaseSixCharacter) -> int | None:
        if self.amount is not None:
            return max(1, me.dying)
        return max(1, me.dying, 2 * me.wounds - 1) if me.options.first_aid == "heals" else None

    def run(self, state: Play) -> Result:
        require_alive(state.me)
        spell = self.amount is not None or self.healer_strain > 0
        healer = person(state, self.healer)
        if spell and not isinstance(healer, int):
            check = checks.healing_magic(state.me, healer, self.difficulty)
        else:
            check = checks.healing(state.me, healer, self.difficulty)
            check = check.harder((half(self.healer_strain), msg("implants.magic_penalty")))
        rolled = state.attempt(check, self.healer)
        apply_health(state, harm.treated(state.me, rolled.successes, spell=spell, amount=self.amount))
        return rolled.figures()


class FirstAid(Rolling):
    """Treat another character, or yourself, with First aid or Medicine."""

    do = "first_aid"
    menu = "care"
    reaches_others = True
    patient: Annotated[Name | None, Other(who="patient")] = None

    def run(self, state: Play) -> Result:
        spend_actions(state, 1)
        patient = state.me if self.patient is None else state.other(self.patient)
        require_alive(patient)
        rolled = self.attempt(state, checks.healing(patient, state.me, self.difficulty))
        patient = state.me if self.patient is None else patient
        apply_health(state, harm.treated(patient, rolled.successes), self.patient)
        return rolled.figures()


class ChangeHealth(PhaseSixAction):
    """Take wounds that no armour stops, heal some without a roll, or gain boosts."""

    do = "change_health"
    menu = "harm"
    for_party = True
    wounds: Count = 0
    healing: Count = 0
    boosts: Count = 0

    def is_deliberate(self, me: PhaseSixCharacter) -> bool:
        return bool(self.healing or self.boosts)

    def run(self, state: Play) -> None:
        require_alive(state.me)
        apply_health(state, harm.wounded(state.me, self.wounds))
        apply_health(state, harm.healed(state.me, self.healing))
        apply_health(state, state.me.replace(boosts=state.me.boosts + self.boosts))
        if not state.events:
            state.say(msg("phasesix.event.nothing"))


class SetCondition(PhaseSixAction):
    """Give a condition its level; 0 ends it. Only the GM brings back the dead."""

    do = "set_condition"
    menu = "harm"
    menu_order = 1
    for_party = True
    condition: Literal["shocked", "bleeding", "poisoned", "burning", "unconscious", "dying"]
    level: Count = 1

    def is_deliberate(self, me: PhaseSixCharacter) -> bool:
        """Lowering a condition is deliberate, so a helpless character cannot do it."""
        return bool(self.level < getattr(me, self.condition)) and not me.dead

    def run(self, state: Play) -> None:
        if state.me.dead:
            state.require_gm()
        if self.condition == "dying" and self.level:
            apply_health(state, harm.start_dying(state.me, self.level))
        else:
            apply_health(state, state.me.replace(**{self.condition: self.level}))
        if not state.events:
            state.say(msg("phasesix.event.nothing"))


def roll_saves(state: Play, using: tuple[str, ...]) -> Result:
    """Makes the saving roll against each of the character's conditions."""
    results = {}
    for condition in checks.SAVES:
        if getattr(state.me, condition) and not state.me.dead:
            sheet = PhaseSixSheet(state.me)
            check = checks.saving_roll(sheet, condition)
            rolled = state.attempt(checks.with_implant_help(sheet, check, checks.SAVES[condition], using))
            apply_health(state, harm.saved(state.me, condition, rolled.successes))
            results[condition] = rolled.figures()
    return results
