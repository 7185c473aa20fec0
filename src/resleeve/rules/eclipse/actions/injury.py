"""Damage, and the HT rolls that follow it."""

from math import floor
from typing import Annotated, Literal

from pydantic import Field

from resleeve.core.hints import Advanced
from resleeve.core.messages import msg
from resleeve.core.model import Money, Number, Whole
from resleeve.dice import Sum
from resleeve.rules.common.action import Result
from resleeve.rules.common.guards import need
from resleeve.rules.common.waiting import Position, Seen
from resleeve.rules.eclipse import combat
from resleeve.rules.eclipse.actions import effects
from resleeve.rules.eclipse.actions.base import Play, waiting
from resleeve.rules.eclipse.actions.fight import FightAction
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.play_state import Blow, Check, Condition
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.gurps.play import wounds
from resleeve.rules.gurps.play.success import THREE_DICE, RollResult
from resleeve.rules.implants.special_rules import Formula, roll_formula

MORTAL_MARGIN = 2
KNOCKOUT_MARGIN = 5


def roll_location(state: Play) -> wounds.Location:
    faces = state.throw(THREE_DICE, msg("eclipse_fight.field.location"))
    location = wounds.location_rolled(sum(faces))
    state.say(msg("eclipse_fight.event.location", location=wounds.location_label(location)), "plain", faces)
    return location


def roll_damage(state: Play, blow: Blow) -> int:
    faces = state.throw(Sum(blow.dice), msg("eclipse_fight.field.damage"))
    damage = floor((sum(faces) + blow.adds) * blow.multiplier) // (2 if blow.halved else 1)
    damage = max(0 if blow.type == "cr" else 1, damage)
    state.say(
        msg("eclipse_fight.event.damage", amount=damage, type=msg(f"gurps_play.choice.{blow.type}")),
        "plain",
        faces,
    )
    return damage


def suffer(
    state: Play, damage: int, type: wounds.DamageType, location: wounds.Location, divisor: Number
) -> int:
    """One hit. Returns what got through."""
    sheet = EclipseSheet(state.me)
    wound = combat.wound_from(sheet, damage, type, location, divisor)
    injury, why = int(wound.injury), wound.injury.explain(wounds.location_label(location))
    if not injury:
        state.say(msg("eclipse_fight.event.stopped"), "good", (), why)
    elif type == "fat":
        effects.tire(state, injury)
    else:
        effects.injure(state, injury, why)
    if effects.is_past_saving(state):
        effects.die(state)
        return injury
    if wound.crippling:
        effects.afflict(state, Condition(kind="crippled", location=location))
    soft = combat.tolerance(sheet) in ("living", "unliving")
    if wound.major:
        state.say(msg("eclipse_fight.event.major"), "bad")
        effects.call_for(state, Check(kind="knockdown", modifier=wounds.KNOCKDOWN.get(location, 0) * soft))
    elif (
        soft
        and type != "fat"
        and location in ("skull", "eye", "face", "vitals")
        and wounds.shock(injury, effects.hit_points(state))
    ):
        effects.call_for(state, Check(kind="knockdown"))
    return injury


class TakeDamage(FightAction):
    """Take typed-in damage, a number or dice such as 2d+1, through DR and the wounding modifier."""

    do = "take_damage"
    menu = "harm"
    deliberate = False
    for_party = rolls = True
    damage: Formula
    type: wounds.DamageType = "cr"
    location: Literal[wounds.Location, "random"] = "torso"
    divisor: Annotated[Money, Field(gt=0), Advanced()] = 1

    def run(self, state: Play) -> Result:
        state.me.require_shell()
        location = roll_location(state) if self.location == "random" else self.location
        damage, faces = roll_formula(self.damage, state.dice, msg("eclipse_fight.field.damage"))
        damage = max(damage, int(bool(faces) and self.type != "cr"))
        state.say(
            msg("eclipse_fight.event.damage", amount=damage, type=msg(f"gurps_play.choice.{self.type}")),
            "plain",
            faces,
        )
        return {"damage": damage, "injury": suffer(state, damage, self.type, location, self.divisor)}


class ChangeHealth(FightAction):
    """Lose HP or FP directly, past any DR, or with a negative amount get them back."""

    do = "change_health"
    menu = "harm"
    for_party = True
    injury: Whole = 0
    fatigue: Whole = 0

    def is_deliberate(self, me: EclipseCharacter) -> bool:
        """The helpless do not mend by their own say."""
        return self.injury < 0 or self.fatigue < 0

    def run(self, state: Play) -> None:
        shell = state.me.require_shell()
        if self.injury > 0:
            effects.injure(state, self.injury)
        elif self.injury and shell.injury:
            if -self.injury >= shell.injury and (limb := state.me.suffers("crippled")):
                state.ask_gm(msg("prices.heals_limb", amount=shell.injury, condition=limb.label))
            effects.heal(state, -self.injury)
        if self.fatigue > 0:
            effects.tire(state, self.fatigue)
        effects.refresh(state, max(0, -self.fatigue))
        if state.me.require_shell().injury > shell.injury and effects.is_past_saving(state):
            effects.die(state)
        if not state.events:
            state.say(msg("eclipse.event.nothing"))


def _take_check(state: Play, number: int, seen: str | None) -> Check:
    check, rest = waiting(state.me.require_shell().checks, number, seen)
    state.me = state.me.with_shell(checks=rest)
    return check


def _pass_out(state: Play, condition: Condition) -> None:
    """Only death checks are still due then."""
    state.me = state.me.with_shell(
        checks=tuple(c for c in state.me.require_shell().checks if c.kind == "death")
    )
    effects.afflict(state, condition)


def _fail(state: Play, check: Check, roll: RollResult) -> None:
    if check.kind == "death":
        if -roll.margin > MORTAL_MARGIN or roll.critical or state.me.suffers("mortally_wounded"):
            effects.die(state)
        else:
            _pass_out(state, Condition(kind="mortally_wounded", duration=30, unit="minutes", recovery="ht"))
    elif check.kind == "knockdown" and -roll.margin < KNOCKOUT_MARGIN and not roll.critical:
        effects.afflict(state, Condition(kind="stunned", recovery="ht"))
        effects.afflict(state, Condition(kind="knocked_down"))
    elif state.me.require_shell().injury < effects.hit_points(state):
        _pass_out(state, Condition(kind="unconscious", duration=15, unit="minutes"))
    else:
        _pass_out(state, Condition(kind="unconscious", duration=1, unit="hours", recovery="ht"))


_CHECK_WAITS = need(lambda me: me.require_shell().checks, msg("eclipse.refused.nothing_waits"))


class HealthCheck(FightAction):
    """Make an HT roll that is due: against knockdown, to stay conscious, or against death."""

    do = "health_check"
    menu = "harm"
    needs = (_CHECK_WAITS,)
    deliberate = False
    rolls = True
    number: Position = 0
    seen: Seen = None

    def run(self, state: Play) -> Result:
        check = _take_check(state, self.number, self.seen)
        if effects.is_past_saving(state):
            effects.die(state)
            return {}
        roll = state.attempt(combat.check_roll(EclipseSheet(state.me), check))
        if not roll.success:
            _fail(state, check, roll)
        return roll.figures()


class WaiveCheck(FightAction):
    """Drop an HT roll that is due."""

    do = "waive_check"
    menu = "harm"
    needs = (_CHECK_WAITS,)
    gm_only = True
    number: Position = 0
    seen: Seen = None

    def run(self, state: Play) -> None:
        check = _take_check(state, self.number, self.seen)
        state.say(msg("eclipse_mind.event.waived", effect=msg(f"eclipse_fight.check.{check.kind}")))
