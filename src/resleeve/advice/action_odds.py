"""What may come of one action, quickly enough to be shown while a person fills in its form."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from resleeve.advice.odds.paths import paths
from resleeve.advice.work_budget import WorkBudget
from resleeve.core.errors import ResleeveError
from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY
from resleeve.dice import Rolled
from resleeve.games.eclipse.advice import sanity
from resleeve.games.phasesix.advice.successes import enough_successes
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.sanity import Mind
from resleeve.rules.games import game
from resleeve.rules.implants.body import discharge_balance
from resleeve.rules.implants.game_interface import Augmented, ImplantGame
from resleeve.rules.implants.power import Activate, deficit_throw, failures_from
from resleeve.rules.phasesix.actions.luck import SettleAgain
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.dice_pool import Check
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from resleeve.rules.play import run_action
from resleeve.text import sort_key

Stake = tuple[Message, float]

MOST_PLAYS = 40
MOST_DICE = 60
MOST_LINES = 5
_HEALING = ("rest", "heal")
PRACTITIONERS = ("surgeon", "healer")


class Surgeon(NamedTuple):
    reference: str
    name: str
    chance: float


def stakes(character: Character, action: Action[Any], others: Mapping[str, Character] = EMPTY) -> list[Stake]:
    """What the action's own chance of success does not tell. Nothing, if it is refused or would take long."""
    action = action.replace(dice=None)
    try:
        trials = run_action(character, action, others=others, dice=Rolled(0)).trials
        found = list(_consequences(character, action, others))
    except ResleeveError:
        return []
    if len(trials) == 1 and isinstance(check := trials[0][0], Check) and _may_spend(action):
        found += _luck(check, _roller(character, action, others))
    return found


def is_luck(stake: Stake) -> bool:
    """Whether it is the roll's chance of success with a die or a reroll spent on it."""
    return "gain" in stake[0].values


def surgeons(patient: Character, action: Action[Any], party: Mapping[str, Character]) -> list[Surgeon]:
    """Each of the party who could be the action's surgeon or healer, the best first.

    `party` is by the references that the action would use. Whom the action names now does not matter.
    """
    field = next((name for name in PRACTITIONERS if name in type(action).model_fields), None)
    found = []
    for reference, who in party.items() if field and action.do != "downtime" else ():
        try:
            theirs = action.replace(**{str(field): reference, "dice": None})
            trials = run_action(patient, theirs, others={reference: who}, dice=Rolled(0)).trials
        except ResleeveError:
            continue
        found += [Surgeon(reference, who.name, trial.chance) for trial, _ in trials[:1]]
    return sorted(found, key=lambda one: (-one.chance, sort_key(one.name)))


def _consequences(me: Character, action: Action[Any], others: Mapping[str, Character]) -> Iterator[Stake]:
    if isinstance(action, Activate) and isinstance(me, Augmented):
        yield from _activation(me, action.implant)
    elif isinstance(me, EclipseCharacter) and (rule := sanity.rule_of(action, others)):
        yield from _sanity(me, rule)
    elif isinstance(action, SettleAgain):
        found = paths(me, action, WorkBudget(MOST_PLAYS, MOST_DICE), others, 1 if _needs_one(me) else None)
        yield (
            msg("advice.stakes.then"),
            sum(p.chance for p in found if all(v.success for _, v in p.outcome.trials)),
        )
    elif isinstance(me, PhaseSixCharacter) and action.do in _HEALING and me.wounds:
        yield from _healing(me, action, others)


def _activation(me: Augmented, id: str) -> Iterator[Stake]:
    host, before = game(me.ruleset), me.body()
    assert isinstance(host, ImplantGame)
    after = before.with_implant(before.get(id).replace(state="running"))
    if (surplus := discharge_balance(before, after)) is not None:
        risk = 1 - host.discharge_trial(me.with_body(after), surplus).chance
        yield msg(f"advice.stakes.discharge.{me.ruleset}", balance=surplus), risk
    if (throw := deficit_throw(after)).count:
        failures = ((failures_from(faces.count(1), after), chance) for faces, chance in throw.outcomes())
        yield from _counted("failures", failures)


def _sanity(me: EclipseCharacter, rule: tuple[Any, ...]) -> Iterator[Stake]:
    before, chances = Mind.of(me.ego), dict[tuple[int, int, int], float]()
    for move in rule[0](*rule[1:], sanity.temper(me), before._replace(owed_points=0)):
        after = move.parts[0]
        change = after.stress - before.stress, after.derangement - before.derangement, move.gain
        chances[change] = chances.get(change, 0.0) + move.chance
    if rule[0] is sanity.relax and len(chances) > 1:
        yield from _counted("calmed", ((-change[0], chance) for change, chance in chances.items()))
        return
    for change in sorted(chances, key=lambda change: sum(map(abs, change))):
        parts = zip(("stress", "derangement", "owed_points"), change, strict=True)
        told = [
            msg(f"advice.stakes.{name}.{'more' if n > 0 else 'less'}", count=abs(n)) for name, n in parts if n
        ]
        yield (
            msg("advice.stakes.changes", changes=told) if told else msg("advice.stakes.nothing"),
            chances[change],
        )


def _healing(me: PhaseSixCharacter, action: Action[Any], others: Mapping[str, Character]) -> Iterator[Stake]:
    effort, healed = WorkBudget(MOST_PLAYS, MOST_DICE), []
    for path in paths(me, action, effort, others, enough_successes(me, action)):
        after = path.outcome.character
        assert isinstance(after, PhaseSixCharacter)
        healed.append((me.wounds - after.wounds, path.chance))
    if any(count for count, _ in healed):
        yield from _counted("healed", healed)


def _counted(what: str, cases: Iterable[tuple[int, float]]) -> Iterator[Stake]:
    """A line for each count, with the unlikely ends gathered so that the lines still add up to 1."""
    chances: dict[int, float] = {}
    for count, chance in cases:
        chances[count] = chances.get(count, 0.0) + chance
    counts = kept = sorted(chances)
    while len(kept) > MOST_LINES:
        kept = kept[1:] if chances[kept[0]] < min(0.01, chances[kept[-1]]) else kept[:-1]
    for count in kept:
        if count == kept[-1] != counts[-1]:
            share = sum(chances[more] for more in counts if more >= count)
            yield msg(f"advice.stakes.{what}.or_more", count=count), share
        elif count == kept[0] != counts[0]:
            share = sum(chances[fewer] for fewer in counts if fewer <= count)
            yield msg(f"advice.stakes.{what}.or_fewer", count=count), share
        else:
            yield msg(f"advice.stakes.{what}.{'some' if count else 'none'}", count=count), chances[count]


def _needs_one(me: Character) -> bool:
    kept = getattr(me, "last_roll", None)
    return kept is None or all(thrown.needed <= 1 for thrown in kept.throws)


def _may_spend(action: Action[Any]) -> bool:
    return not (isinstance(action, SettleAgain) or getattr(action, "final", False))


def _roller(me: Character, action: Action[Any], others: Mapping[str, Character]) -> Character | None:
    """Whose dice and rerolls count. A surgeon or healer who is only a number has none."""
    who = next((getattr(action, name) for name in PRACTITIONERS if hasattr(action, name)), None)
    return me if who is None else others.get(who)


def _luck(check: Check, roller: Character | None) -> Iterator[Stake]:
    if not isinstance(roller, PhaseSixCharacter) or check.pool > MOST_DICE:
        return
    sheet, now = PhaseSixSheet(roller), check.chance
    for key, spent, chance in (
        ("bonus_dice", check.bonus_dice, replace(check, bonus_dice=check.bonus_dice + 1).chance),
        ("destiny_dice", check.destiny_dice, replace(check, destiny_dice=check.destiny_dice + 1).chance),
        ("rerolls", 0, 1 - (1 - now) ** 2),
    ):
        left = max(0, sheet.left(key) - spent)
        yield msg(f"advice.stakes.{key}", gain=chance - now, left=left), chance
