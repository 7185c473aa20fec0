"""What comes of a failed Fright Check: the table's result, and getting over it."""

from typing import Annotated

from resleeve.core import limits
from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, Choice, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Name
from resleeve.core.validation import unknown
from resleeve.dice import Sum
from resleeve.rules.common.action import Result
from resleeve.rules.common.waiting import Position, Seen, position, without
from resleeve.rules.eclipse import fright_table, rolls
from resleeve.rules.eclipse.actions.base import Play, manoeuvre
from resleeve.rules.eclipse.actions.harm import afflict, die, injure, replace_condition, tire
from resleeve.rules.eclipse.actions.mind import MindAction
from resleeve.rules.eclipse.actions.rolling import need_urge, urges
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.ego import EGO_COSTS, FrightResult
from resleeve.rules.eclipse.fright_table import MENTAL, ONE_DIE, Amount, Effect
from resleeve.rules.eclipse.known import known_trait
from resleeve.rules.eclipse.points import ego_points
from resleeve.rules.eclipse.rows import appended, replaced, with_self_control
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.eclipse.state import Condition
from resleeve.rules.gurps.rows import walk

WORST_SELF_CONTROL = 6
SELF_CONTROL_STEP = 3


def _rolled(turn: Play, amount: Amount, what: str) -> int:
    purpose = msg(f"eclipse_mind.roll.{what}")
    faces = turn.throw(Sum(amount.dice), purpose)
    if faces:
        turn.say(msg("eclipse_mind.event.rolled", what=purpose, total=sum(faces)), "plain", faces)
    return sum(faces) + amount.plus


def _afflict(turn: Play, effect: Effect, result: FrightResult) -> None:
    kind, shell = effect.condition, turn.me.shell
    if kind is None or (kind not in MENTAL and shell is None):
        return
    duration = _rolled(turn, effect.duration, "duration")
    if kind == "retching":
        ht = int(rolls.need_attribute(EclipseSheet(turn.me), "ht"))
        duration = min(limits.FIGURE, max(0, fright_table.RETCHING_SECONDS - ht))
    modifier = result.modifier if effect.modified else 0
    condition = Condition(
        kind=kind,
        duration=duration,
        unit=effect.unit,
        recovery=effect.recovery,
        modifier=modifier,
        relapse=effect.relapse,
    )
    afflict(turn, condition, mental=kind in MENTAL)


def _wear_body(turn: Play, effect: Effect) -> None:
    if effect.fatigue.dice and EclipseSheet(turn.me).attribute("fp"):
        tire(turn, _rolled(turn, effect.fatigue, "fatigue"))
    if any(effect.injury):
        injure(turn, _rolled(turn, effect.injury, "injury"))
    if any(effect.injury_unless_ht):
        roll = turn.attempt(rolls.resistance_roll(EclipseSheet(turn.me), "ht", msg("eclipse_mind.unharmed")))
        if not roll.success:
            injure(turn, _rolled(turn, effect.injury_unless_ht, "injury"))
            if roll.critical and effect.ht_at_stake:
                turn.me = turn.me.with_shell(ht=turn.me.need_shell().ht - 1)
                turn.say(msg("eclipse_mind.event.level_lost", attribute=msg("eclipse.attribute.ht")), "bad")
    if effect.physical:
        turn.me = turn.me.with_shell(owed_points=turn.me.need_shell().owed_points + effect.physical)
        turn.say(msg("eclipse_mind.event.body_owes", amount=effect.physical), "bad")


def _worsen(turn: Play, name: str) -> bool:
    """Makes a self-control number one step worse, unless it is already the worst."""
    sheet, ego = EclipseSheet(turn.me), turn.me.ego
    urge = need_urge(sheet, name)
    written = next(
        (own for own, full in zip(walk(ego.traits), walk(sheet.build.traits), strict=False) if full is urge),
        None,
    )
    if written is None or urge.self_control <= WORST_SELF_CONTROL:
        return False
    number = max(WORST_SELF_CONTROL, urge.self_control - SELF_CONTROL_STEP)
    worse = ego.but(traits=replaced(ego.traits, written, with_self_control(written, number)))
    refund = ego_points(ego).total - ego_points(worse).total
    turn.change(ego=worse.but(forfeited_points=ego.forfeited_points + refund))
    turn.say(msg("eclipse_mind.event.worse", trait=urge.label, number=number), "bad")
    return True


def _take_result(turn: Play, number: int, seen: str | None) -> FrightResult:
    """A player neither counts nor reaches the secret ones."""
    results = turn.me.ego.frights
    known = [index for index, result in enumerate(results) if turn.context.gm or not result.secret]
    missing = msg("eclipse.refused.nothing_waits")
    index = known[position([results[index] for index in known], number, seen, missing)]
    turn.me, turn.secret = turn.me.with_ego(frights=without(results, index)), results[index].secret
    return results[index]


class ApplyFright(MindAction):
    """Apply a waiting result of the Fright Check table. Its dice: duration, FP, the HT roll, injury."""

    do = "apply_fright"
    deliberate = False
    rolls = True
    number: Position = 0
    seen: Seen = None
    trait: Annotated[Name | None, Pick(urges), Advanced()] = None
    """For a total of 25: the disadvantage that the fright is related to."""

    def run(self, turn: Play) -> Result:
        result = _take_result(turn, self.number, self.seen)
        effect = fright_table.effect_of(result.total)
        turn.say(msg("eclipse_mind.event.applied", effect=fright_table.describe(result.total)))
        _afflict(turn, effect, result)
        if turn.me.shell:
            _wear_body(turn, effect)
        else:
            turn.say(msg("eclipse_mind.event.no_body"))
        self._scar(turn, effect)
        return {"table": result.total}

    def _scar(self, turn: Play, effect: Effect) -> None:
        if effect.or_self_control and self.trait and _worsen(turn, self.trait):
            return
        ego = turn.me.ego
        if effect.mental:
            ego = ego.but(owed_points=ego.owed_points + effect.mental)
            turn.say(msg("eclipse_mind.event.owes", amount=effect.mental, now=ego.owed_points), "bad")
        if effect.delusion and (known := known_trait("Delusion")):
            traits = appended(ego.traits, known.but(base_points=-effect.delusion))
            ego = ego.but(traits=traits, forfeited_points=ego.forfeited_points + effect.delusion)
            turn.say(msg("eclipse_mind.event.delusion", points=-effect.delusion), "bad")
        if effect.iq_lost:
            forfeited = ego.forfeited_points + effect.iq_lost * EGO_COSTS["iq"]
            ego = ego.but(iq=ego.iq - effect.iq_lost, forfeited_points=forfeited)
            turn.say(msg("eclipse_mind.event.level_lost", attribute=msg("eclipse.attribute.iq")), "bad")
        turn.change(ego=ego)


class WaiveFright(MindAction):
    """Drop a waiting result of the Fright Check table. The Stress or Derangement stays."""

    do = "waive_fright"
    deliberate = False
    number: Position = 0
    seen: Seen = None

    def run(self, turn: Play) -> Result:
        result = _take_result(turn, self.number, self.seen)
        turn.say(msg("eclipse_mind.event.waived", effect=fright_table.describe(result.total)))
        return {"table": result.total}


def _conditions(me: EclipseCharacter) -> list[Choice]:
    return [Choice(condition.key, condition.label) for condition in me.conditions]


def _condition(me: EclipseCharacter, key: str) -> Condition:
    for condition in me.conditions:
        if condition.key == key:
            return condition
    raise Refused(
        msg("eclipse_mind.refused.no_condition", cause=unknown(key, (c.key for c in me.conditions)))
    )


class Recover(MindAction):
    """A condition's time has passed: make its recovery roll, if it has one, and end it on a success."""

    do = "recover"
    deliberate = False
    rolls = True
    condition: Annotated[Name, Pick(_conditions)]

    def is_lengthy(self, me: EclipseCharacter) -> bool:
        return any(one.key == self.condition and one.unit != "seconds" for one in me.conditions)

    def run(self, turn: Play) -> Result:
        condition = _condition(turn.me, self.condition)
        if reason := rolls.outlasts_time(EclipseSheet(turn.me), condition):
            turn.forbid(reason)
        if turn.me.fight and condition.duration and condition.kind != "mortally_wounded":
            raise Refused(
                msg("eclipse_mind.refused.too_early", condition=condition.label, time=condition.time)
            )
        manoeuvre(turn, able=condition.kind == "knocked_down")
        trial = rolls.recovery_roll(EclipseSheet(turn.me), condition)
        roll = turn.attempt(trial) if trial else None
        if roll and condition.kind == "mortally_wounded":
            if not roll.success:
                die(turn)
            elif roll.critical:
                replace_condition(turn, condition, Condition(kind="unconscious", recovery="ht"))
        elif roll is None or roll.success:
            _end(turn, condition)
        else:
            _prolong(turn, condition)
        return roll.figures() if roll else {}


def _prolong(turn: Play, condition: Condition) -> None:
    again = _rolled(turn, ONE_DIE, "duration") if condition.relapse else 0
    elapsed = min(limits.FIGURE, condition.elapsed + condition.duration)
    replace_condition(turn, condition, condition.but(duration=again, elapsed=elapsed))


def _end(turn: Play, condition: Condition) -> None:
    replace_condition(turn, condition, None)
    if condition.kind == "catatonic":
        days = min(limits.FIGURE, condition.elapsed + condition.duration)
        afflict(turn, Condition(kind="dazed", duration=days, unit="days"), mental=True)
    elif condition.kind == "coma" and not condition.relapse:
        afflict(turn, Condition(kind="dazed", duration=fright_table.COMA_AFTERMATH_HOURS, unit="hours"))


class EndCondition(MindAction):
    """End a condition with no roll and no aftermath."""

    do = "end_condition"
    gm_only = True
    condition: Annotated[Name, Pick(_conditions)]

    def run(self, turn: Play) -> None:
        replace_condition(turn, _condition(turn.me, self.condition), None)
