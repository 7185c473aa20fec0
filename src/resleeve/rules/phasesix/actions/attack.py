"""Actions that attack. The hits are left on the target, whose player answers them."""

from typing import Annotated

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced
from resleeve.core.messages import msg
from resleeve.core.model import Count, Money, Name
from resleeve.dice import Sum
from resleeve.rules.common.action import Result
from resleeve.rules.implants.power import with_use_spent
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.actions.action_costs import change_fight, spend_actions
from resleeve.rules.phasesix.actions.base import Play, Rolling, Someone, require_able, require_alive
from resleeve.rules.phasesix.actions.fight import FightAction
from resleeve.rules.phasesix.actions.inventory import one_of, replace_entry, require_entry
from resleeve.rules.phasesix.actions.rolling import Using
from resleeve.rules.phasesix.combat.armaments import (
    SKILL_OF_MODE,
    UNARMED,
    Aiming,
    Armament,
    Mode,
    armaments,
    attack_check,
    piercing_of,
)
from resleeve.rules.phasesix.combat.hits import AttackCheck, grade
from resleeve.rules.phasesix.combat.protection import summary
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from resleeve.rules.phasesix.state import Incoming, Intent

MASSIVE_DICE = 3


def require_ready(state: Play, id: str) -> Armament:
    arms = require_entry(armaments(state.me), id)
    if not arms.ready:
        code = "phasesix_fight.refused.stowed" if arms.weapon else "phasesix_fight.refused.not_running"
        raise Refused(msg(code, weapon=arms.label))
    return arms


class Attack(Rolling, FightAction):
    """Attack with a weapon, a weapon implant or bare hands. A target's player then answers the hits."""

    do = "attack"
    reaches_others = True
    weapon: Annotated[Name, one_of(armaments)] = UNARMED
    target: Someone = None
    mode: Annotated[Mode | None, Advanced()] = None
    distance: Annotated[Money | None, Advanced()] = None
    """In metres."""
    intent: Annotated[Intent, Advanced()] = "wound"
    extra_actions: Annotated[Count, Advanced()] = 0
    """The further actions that are spent on a massive blow."""
    walking: Annotated[bool, Advanced()] = False
    off_hand: Annotated[bool, Advanced()] = False
    using: Using = ()

    def run(self, state: Play) -> Result:
        require_able(state)
        arms, sheet = require_ready(state, self.weapon), PhaseSixSheet(state.me)
        mode = self.mode or arms.modes[0]
        self._require_possible(arms, mode)
        check, aiming = self._check(state, arms, mode), Aiming.of(state.me.fight)
        self._use_up(state, arms, mode)
        recoil = aiming.recoil + 1 if SKILL_OF_MODE[mode] == "shooting" else 0
        change_fight(state, recoil=recoil, aimed=0, steadied=0)
        state.say(msg("phasesix_fight.event.attacks", name=state.me.name, weapon=arms.label))
        figures, result = arms.figures, Result()
        hits, criticals = figures.hits or 0, tuple[int, ...]()
        if arms.rolls:
            rolled = self.attempt(state, check)
            (hits, criticals), result = grade(rolled.succeeding, check.critical), rolled.figures()
        attack = Incoming().replace(
            attacker=state.me.name,
            hits=hits,
            criticals=criticals,
            piercing=piercing_of(sheet, arms),
            melee=mode == "hand_to_hand",
            intent=self.intent,
            conditions=figures.conditions,
            on_critical=figures.on_critical,
            resisted_at=figures.resisted_at,
            steals_actions=figures.steals_actions,
        )
        self._deliver(state, attack)
        _end_implants_on_attack(state)
        counted = {"hits": hits, "critical_hits": len(criticals), "extra_wounds": sum(criticals)}
        return {**result, **counted, "piercing": attack.piercing}

    def _require_possible(self, arms: Armament, mode: Mode) -> None:
        if mode not in arms.modes:
            name = msg(f"phasesix_fight.choice.{mode}")
            raise Refused(msg("phasesix_fight.refused.mode", weapon=arms.label, mode=name))
        if self.distance is not None and self.distance > (most := 2 * arms.figures.range):
            raise Refused(msg("phasesix_fight.refused.too_far", weapon=arms.label, most=most))
        if mode != "hand_to_hand" and (self.extra_actions or self.intent == "knock_out"):
            raise Refused(msg("phasesix_fight.refused.melee_only"))

    def _check(self, state: Play, arms: Armament, mode: Mode) -> AttackCheck:
        sheet = PhaseSixSheet(state.me)
        check = attack_check(sheet, arms, mode, Aiming.of(state.me.fight))
        massive = min(MASSIVE_DICE * self.extra_actions, max(0, sheet["strength"]))
        far = self.distance is not None and self.distance > arms.figures.range
        elusive = 0
        if self.target is not None:
            require_alive(state.other(self.target))
            elusive = sum(implant.harder_to_hit for implant in state.other(self.target).body().running)
        check = check.more_dice((massive, msg("phasesix_fight.reason.massive"))).harder(
            (2 * far, msg("phasesix_fight.reason.far")),
            (2 * (self.intent == "disarm"), msg("phasesix_fight.choice.disarm")),
            (int(self.walking), msg("phasesix_fight.field.walking")),
            (int(self.off_hand), msg("phasesix_fight.field.off_hand")),
            (elusive, msg("phasesix_fight.reason.elusive")),
            checks.difficulty_term(self.difficulty),
        )
        return checks.with_situations(sheet, check, SKILL_OF_MODE[mode], self.using)

    def _use_up(self, state: Play, arms: Armament, mode: Mode) -> None:
        """Spends the ammunition, the implant's use and the actions."""
        weapon, rounds = arms.weapon, arms.rounds_for(mode)
        if weapon and rounds and weapon.ammunition is not None:
            if (left := weapon.ammunition) < rounds:
                raise Refused(msg("phasesix_fight.refused.ammunition", weapon=arms.label, left=left))
            replace_entry(state, "weapons", weapon, weapon.replace(fired=weapon.fired + rounds))
        if arms.implant and arms.implant.usable:
            replace_entry(state, "implants", arms.implant, with_use_spent(state, arms.implant))
        spend_actions(state, arms.figures.actions + self.extra_actions)

    def _deliver(self, state: Play, attack: Incoming) -> None:
        if not attack.total and attack.resisted_at is None:
            state.say(msg("phasesix_fight.event.missed"), "bad")
        elif self.target is None:
            state.say(msg("phasesix_fight.event.scores", attack=summary(attack)), "good")
        else:
            target = state.other(self.target)
            state.others[self.target] = target.replace(attacks=(*target.attacks, attack))
            told = msg("phasesix_fight.event.scores_on", name=target.name, attack=summary(attack))
            state.say(told, "good", about=None)


def _end_implants_on_attack(state: Play) -> None:
    for implant in state.me.body().running:
        if implant.ends_on_attack and implant.activation == "active":
            state.me = state.me.with_body(state.me.body().with_implant(implant.at_rest()))
            state.say(msg("implants.event.ran_out", implants=[implant.label]))


class ThrowObject(Rolling, FightAction):
    """Throw something at a spot. A miss lands 1d6 metres away, in the direction of 2d6 on a clock."""

    do = "throw"

    def run(self, state: Play) -> Result:
        require_able(state)
        spend_actions(state, 1)
        check = checks.check_on(PhaseSixSheet(state.me), "throwing", attack=True)
        rolled = self.attempt(state, check.harder(checks.difficulty_term(self.difficulty)))
        if rolled.success:
            return rolled.figures()
        clock = state.throw(Sum(2), msg("phasesix_fight.deviation"))
        metres = state.throw(Sum(1), msg("phasesix_fight.deviation"))
        told = msg("phasesix_fight.event.deviates", direction=sum(clock), metres=sum(metres))
        state.say(told, "bad", clock + metres)
        return {**rolled.figures(), "direction": sum(clock), "metres": sum(metres)}
