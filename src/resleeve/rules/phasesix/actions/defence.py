"""Answering an attack: a reaction, then cover, then protection, and what is left wounds."""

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
from resleeve.rules.phasesix.actions.attack import ready_arms
from resleeve.rules.phasesix.actions.base import (
    Play,
    change_fight,
    one_of,
    put,
    require_able,
    require_alive,
    spend_actions,
    undergo,
)
from resleeve.rules.phasesix.actions.fight import FightAction
from resleeve.rules.phasesix.combat import defending, protection
from resleeve.rules.phasesix.combat.arms import arms_of
from resleeve.rules.phasesix.combat.hits import CoverRoll, grade
from resleeve.rules.phasesix.play_state import Incoming, Intent
from resleeve.rules.phasesix.sheet import PhaseSixSheet

Hits = Annotated[Count, Field(le=limits.POOL)]


class Defence(FightAction):
    deliberate = False
    rolls = True

    reaction: Literal["none", "dodge", "parry", "shield"] = "none"
    cover: special_rules.CoverRoll | None = None
    """From the surroundings. The best of all cover counts."""
    weapon: Annotated[Name | None, one_of(arms_of), Advanced()] = None
    """To parry with; by default the best that is ready."""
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
            undergo(state, defending.finished(state.me, attack))
        else:
            attack = self._react(state, attack, result)
            attack = self._take_cover(state, attack)
            if attack.total:
                change_fight(state, aimed=0, steadied=0)
            if attack.intent != "disarm":
                attack = self._absorb(state, attack)
            _suffer(state, attack)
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
            rolled = state.attempt(
                checks.helped(sheet, defending.dodge(sheet, attack), "evasion", self.using)
            )
            result["dodge"] = rolled.figures()
            return attack.replace(hits=0, criticals=()) if rolled.success else attack
        if self.reaction == "parry":
            arms = defending.best_parry(state.me) if self.weapon is None else ready_arms(state, self.weapon)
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
        told = msg(
            "phasesix_fight.event.cover", cover=cover, stopped=attack.total - left.total, hits=attack.total
        )
        state.say(told, "good" if left.total < attack.total else "plain", faces + more)
        return left

    def _absorb(self, state: Play, attack: Incoming) -> Incoming:
        if self.unprotected:
            return attack
        stocks = [stock for stock in protection.pool(PhaseSixSheet(state.me)) if stock.kind not in self.keep]
        left, spent, stopped_by = protection.absorb(attack, stocks)
        if spent:
            units = [protection.units(stock.kind, count) for stock, count in spent]
            state.say(
                msg("phasesix_fight.event.protection", stopped=attack.total - left.total, units=units), "good"
            )
            _wear(state, spent)
        for stock, count in stopped_by:
            if stock.kind in ("sticky", "reflecting"):
                state.say(msg(f"phasesix_fight.event.{stock.kind}", count=count))
        return left

    def _resist(self, state: Play, attack: Incoming, difficulty: int) -> Result:
        sheet = PhaseSixSheet(state.me)
        check = checks.check_on(sheet, "resistance", "resist").harder(checks.difficulty_term(difficulty))
        rolled = state.attempt(checks.helped(sheet, check, "resistance", self.using))
        if not rolled.success:
            _afflict(state, attack)
            if state.me.fight and attack.steals_actions:
                change_fight(state, owed=state.me.fight.owed + attack.steals_actions)
                state.say(
                    msg("phasesix_fight.event.loses", name=state.me.name, count=attack.steals_actions), "bad"
                )
        return rolled.figures()


def _wear(state: Play, spent: list[tuple[protection.Stock, int]]) -> None:
    used = dict(state.me.fight.protection_used) if state.me.fight else {}
    change_fight(state, protection_used=used | {stock.key: used.get(stock.key, 0) + n for stock, n in spent})


def _afflict(state: Play, attack: Incoming) -> None:
    for condition, level in () if state.me.dying else protection.threatened(attack).items():
        ready = (
            ward for ward in protection.wards(PhaseSixSheet(state.me)) if ward.kind == condition and ward.left
        )
        if ward := next(ready, None):
            _wear(state, [(ward, 1)])
            name = checks.condition_label(condition)
            state.say(msg("phasesix_fight.event.warded", source=ward.source, condition=name), "good")
        else:
            undergo(state, state.me.replace(**{condition: getattr(state.me, condition) + level}))


def _suffer(state: Play, attack: Incoming) -> None:
    if not attack.total:
        state.say(msg("phasesix_fight.event.unharmed", name=state.me.name), "good")
    elif attack.intent in ("knock_out", "disarm"):
        rolled = state.attempt(defending.withstanding(PhaseSixSheet(state.me), attack))
        if not rolled.success and attack.intent == "disarm":
            _drop_weapon(state)
        elif not rolled.success and not state.me.dying:
            depth = max(state.me.unconscious, attack.total - rolled.successes)
            undergo(state, state.me.replace(unconscious=depth, concentrating=None))
    else:
        undergo(state, harm.wounded(state.me, protection.wounds_from(attack)))
        _afflict(state, attack)


def _drop_weapon(state: Play) -> None:
    if held := next((weapon for weapon in state.me.weapons if not weapon.stowed), None):
        put(state, "weapons", held, held.replace(stowed=True))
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
    menu = "fight"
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
    """Of a megacritical hit."""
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
        attack = Incoming().replace(
            criticals=criticals, melee=not self.ranged, **{f: getattr(self, f) for f in same}
        )
        return self.answer(state, attack)


class WaiveAttack(FightAction):
    """Drop a waiting attack, by default the oldest, without effect."""

    do = "waive_attack"
    menu = "fight"
    needs = (_ATTACK_WAITS,)
    gm_only = True

    number: Position = 0
    seen: Seen = None

    def run(self, state: Play) -> None:
        attack = _take_attack(state, self.number, self.seen)
        state.say(msg("phasesix_fight.event.waived", attack=protection.summary(attack)))
