"""Actions that answer an attack: a reaction, then cover, then protection. What is left wounds."""

from typing import Annotated, Literal

from pydantic import Field

from resleeve.core import limits
from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced
from resleeve.core.messages import msg
from resleeve.core.model import EMPTY, Count, Map, Name
from resleeve.rules.common.action import Result
from resleeve.rules.common.guards import need
from resleeve.rules.common.waiting import Position, Seen, position, without
from resleeve.rules.implants import special_rules
from resleeve.rules.phasesix import checks, harm
from resleeve.rules.phasesix.actions.action_costs import change_fight, spend_actions
from resleeve.rules.phasesix.actions.attack import require_ready
from resleeve.rules.phasesix.actions.base import Play, require_able, require_alive
from resleeve.rules.phasesix.actions.effects import apply_health
from resleeve.rules.phasesix.actions.fight import FightAction
from resleeve.rules.phasesix.actions.inventory import one_of, replace_entry
from resleeve.rules.phasesix.combat import defending, protection
from resleeve.rules.phasesix.combat.armaments import armaments
from resleeve.rules.phasesix.combat.hits import CoverRoll, grade
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from resleeve.rules.phasesix.state import Incoming, Intent

Hits = Annotated[Count, Field(le=limits.POOL)]


class Defence(FightAction):
    """The base of the actions that take hits, with the choices of how to defend."""

    deliberate = False
    rolls = True

    reaction: Literal["none", "dodge", "parry", "shield"] = "none"
    cover: special_rules.CoverRoll | None = None
    """The cover roll that the surroundings give. The best of all cover counts."""
    weapon: Annotated[Name | None, one_of(armaments), Advanced()] = None
    """The weapon to parry with. By default it is the best one that is ready."""
    using: Annotated[
        tuple[Name, ...],
        one_of(lambda me: (i for i in me.body().running if i.situation or i.cover_against == "special")),
        Advanced(),
    ] = ()
    keep: Annotated[tuple[special_rules.Protection, ...], Advanced()] = ()
    """The kinds of protection to save for later."""
    unprotected: Annotated[bool, Advanced()] = False

    def answer(self, state: Play, attack: Incoming) -> Result:
        for id in self.using:
            state.me.body().get(id)
        wounds, result = state.me.wounds - state.me.boosts, Result()
        state.say(msg("phasesix_fight.event.faces", name=state.me.name, attack=protection.summary(attack)))
        if attack.resisted_at is not None:
            return self._resist(state, attack, attack.resisted_at)
        defenceless = PhaseSixSheet(state.me).helpless or not state.me.fight
        if attack.intent == "finish" and defenceless and self.reaction == "none":
            apply_health(state, defending.after_coup_de_grace(state.me, attack))
        else:
            attack = self._react(state, attack, result)
            attack = self._take_cover(state, attack)
            if attack.total:
                change_fight(state, aimed=0, steadied=0)
            if attack.intent != "disarm":
                attack = self._absorb(state, attack)
            _apply_hits(state, attack)
        counted = {"hits": attack.hits, "critical_hits": len(attack.criticals)}
        return {**result, **counted, "wounds": state.me.wounds - state.me.boosts - wounds}

    def _react(self, state: Play, attack: Incoming, result: Result) -> Incoming:
        if self.reaction == "none":
            return attack
        require_able(state)
        if self.reaction == "shield":
            if protection.shield_cover(state.me) is None:
                raise Refused(msg("phasesix_fight.refused.no_shield"))
        elif not attack.melee:
            raise Refused(msg("phasesix_fight.refused.ranged"))
        spend_actions(state, 1)
        sheet = PhaseSixSheet(state.me)
        if self.reaction == "dodge":
            dodge = checks.with_implant_help(sheet, defending.dodge(sheet, attack), "evasion", self.using)
            rolled = state.attempt(dodge)
            result["dodge"] = rolled.figures()
            return attack.replace(hits=0, criticals=()) if rolled.success else attack
        if self.reaction == "parry":
            arms = (
                defending.best_parry(state.me) if self.weapon is None else require_ready(state, self.weapon)
            )
            if arms is None or not defending.can_parry(arms):
                raise Refused(msg("phasesix_fight.refused.no_parry"))
            check = defending.parry(sheet, arms)
            rolled = state.attempt(check)
            result["parry"] = rolled.figures()
            return defending.parried(attack, *grade(rolled.succeeding, check.critical))
        return attack

    def _take_cover(self, state: Play, attack: Incoming) -> Incoming:
        shield = protection.shield_cover(state.me) if self.reaction == "shield" else None
        standing = protection.standing_cover(state.me, melee=attack.melee, using=self.using)
        cover = min((cover for cover in (self.cover, shield, *standing) if cover), default=None)
        if cover is None or not attack.total:
            return attack
        normal, critical = CoverRoll(attack.hits, cover), CoverRoll(len(attack.criticals), cover)
        faces = state.throw(normal, msg("phasesix_fight.cover_roll"))
        more = state.throw(critical, msg("phasesix_fight.cover_roll_critical"))
        left = attack.replace(
            hits=attack.hits - normal.stopped(faces), criticals=attack.criticals[critical.stopped(more) :]
        )
        stopped = attack.total - left.total
        told = msg("phasesix_fight.event.cover", cover=cover, stopped=stopped, hits=attack.total)
        state.say(told, "good" if stopped else "plain", faces + more)
        return left

    def _absorb(self, state: Play, attack: Incoming) -> Incoming:
        if self.unprotected:
            return attack
        stocks = [stock for stock in protection.pool(PhaseSixSheet(state.me)) if stock.kind not in self.keep]
        left, spent, stopped_by = protection.absorb(attack, stocks)
        if spent:
            units = [protection.units(stock.kind, count) for stock, count in spent]
            stopped = attack.total - left.total
            state.say(msg("phasesix_fight.event.protection", stopped=stopped, units=units), "good")
            _spend_units(state, spent)
        for stock, count in stopped_by:
            if stock.kind in ("sticky", "reflecting"):
                state.say(msg(f"phasesix_fight.event.{stock.kind}", count=count))
        return left

    def _resist(self, state: Play, attack: Incoming, difficulty: int) -> Result:
        sheet = PhaseSixSheet(state.me)
        check = checks.check_on(sheet, "resistance", "resist").harder(checks.difficulty_term(difficulty))
        rolled = state.attempt(checks.with_implant_help(sheet, check, "resistance", self.using))
        if not rolled.success:
            _apply_conditions(state, attack)
            if state.me.fight and (stolen := attack.steals_actions):
                change_fight(state, owed=state.me.fight.owed + stolen)
                state.say(msg("phasesix_fight.event.loses", name=state.me.name, count=stolen), "bad")
        return rolled.figures()


def _spend_units(state: Play, spent: list[tuple[protection.UnitStock, int]]) -> None:
    used = dict(state.me.fight.protection_used) if state.me.fight else {}
    change_fight(state, protection_used=used | {stock.key: used.get(stock.key, 0) + n for stock, n in spent})


def _apply_conditions(state: Play, attack: Incoming) -> None:
    for condition, level in () if state.me.dying else protection.threatened(attack).items():
        wards = protection.wards(PhaseSixSheet(state.me))
        if ward := next((ward for ward in wards if ward.kind == condition and ward.left), None):
            _spend_units(state, [(ward, 1)])
            name = checks.condition_label(condition)
            state.say(msg("phasesix_fight.event.warded", source=ward.source, condition=name), "good")
        else:
            apply_health(state, state.me.replace(**{condition: getattr(state.me, condition) + level}))


def _apply_hits(state: Play, attack: Incoming) -> None:
    if not attack.total:
        state.say(msg("phasesix_fight.event.unharmed", name=state.me.name), "good")
    elif attack.intent in ("knock_out", "disarm"):
        rolled = state.attempt(defending.resisting(PhaseSixSheet(state.me), attack))
        if not rolled.success and attack.intent == "disarm":
            _drop_weapon(state)
        elif not rolled.success and not state.me.dying:
            depth = max(state.me.unconscious, attack.total - rolled.successes)
            apply_health(state, state.me.replace(unconscious=depth, concentrating=None))
    else:
        apply_health(state, harm.wounded(state.me, protection.wounds_from(attack)))
        _apply_conditions(state, attack)


def _drop_weapon(state: Play) -> None:
    if held := next((weapon for weapon in state.me.weapons if not weapon.stowed), None):
        replace_entry(state, "weapons", held, held.replace(stowed=True))
        state.say(msg("phasesix_fight.event.disarmed", name=state.me.name, weapon=held.label), "bad")


def _take_attack(state: Play, number: int, seen: str | None) -> Incoming:
    attacks = state.me.attacks
    index = position(attacks, number, seen, msg("phasesix_fight.refused.no_attack"))
    state.change(attacks=without(attacks, index))
    return attacks[index]


_ATTACK_WAITS = need(lambda me: me.attacks, msg("phasesix_fight.refused.no_attack"))


class Defend(Defence):
    """Answer a waiting attack, by default the oldest: dodge, parry, raise a shield, or just take it."""

    do = "defend"
    needs = (_ATTACK_WAITS,)

    number: Position = 0
    seen: Seen = None

    def run(self, state: Play) -> Result:
        return self.answer(state, _take_attack(state, self.number, self.seen))


class TakeHits(Defence):
    """Take hits that were rolled at the table, with the same defences as against any attack."""

    do = "take_hits"
    menu = "harm"
    for_party = True
    hits: Hits = 0
    critical_hits: Hits = 0
    piercing: Count = 0
    ranged: bool = False
    extra_wounds: Annotated[Count, Advanced()] = 0
    """The wounds that a megacritical hit adds."""
    wounds_each: Annotated[Count, Advanced()] = 1
    conditions: Annotated[Map[special_rules.Condition, Count], Advanced()] = EMPTY
    intent: Annotated[Intent, Advanced()] = "wound"
    demonic: Annotated[bool, Advanced()] = False

    def run(self, state: Play) -> Result:
        require_alive(state.me)
        if not self.hits + self.critical_hits or (self.extra_wounds and not self.critical_hits):
            raise Refused(msg("phasesix_fight.refused.no_hits"))
        criticals = (self.extra_wounds, *[0] * self.critical_hits)[: self.critical_hits]
        same = ("hits", "piercing", "wounds_each", "conditions", "intent", "demonic")
        attack = Incoming().replace(**{field: getattr(self, field) for field in same})
        return self.answer(state, attack.replace(criticals=criticals, melee=not self.ranged))


class WaiveAttack(FightAction):
    """Drop a waiting attack, by default the oldest, without effect."""

    do = "waive_attack"
    needs = (_ATTACK_WAITS,)
    gm_only = True

    number: Position = 0
    seen: Seen = None

    def run(self, state: Play) -> None:
        attack = _take_attack(state, self.number, self.seen)
        state.say(msg("phasesix_fight.event.waived", attack=protection.summary(attack)))
