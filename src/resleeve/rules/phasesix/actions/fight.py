"""The course of a fight: initiative, turns, and what actions are spent on besides attacks."""

from typing import Annotated, Literal

from pydantic import Field

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.core.model import Count, Name
from resleeve.dice import Pool
from resleeve.rules.common.action import Result
from resleeve.rules.common.guards import require_able_to_leave
from resleeve.rules.implants import timers
from resleeve.rules.phasesix import checks
from resleeve.rules.phasesix.actions.base import (
    PhaseSixAction,
    Play,
    Someone,
    change_fight,
    find,
    need_able,
    one_of,
    put,
    spend,
    spend_actions,
    spend_long,
)
from resleeve.rules.phasesix.actions.health import roll_saves
from resleeve.rules.phasesix.actions.rolling import Using
from resleeve.rules.phasesix.character import PhaseSixCharacter
from resleeve.rules.phasesix.combat.arms import has_pair
from resleeve.rules.phasesix.combat.protection import comes_back_each_round, shield_cover
from resleeve.rules.phasesix.sheet import PhaseSixSheet
from resleeve.rules.phasesix.state import Fight

Actions = Annotated[Count, Field(ge=1)]
_STANCE_COSTS = {"hunkered": (1, 1), "shield_block": (2, 0), "two_weapons": (0, 0), "supported": (1, 0)}
"""The actions that it takes to enter each, and to leave it."""


class FightAction(PhaseSixAction):
    area = "phasesix_fight"


def fight_of(me: PhaseSixCharacter) -> Fight:
    if me.fight is None:
        raise Refused(msg("phasesix_fight.refused.no_fight", name=me.name))
    return me.fight


def _tell_actions(turn: Play) -> Result:
    left = PhaseSixSheet(turn.me).actions_left
    turn.say(msg("phasesix_fight.event.actions_left", name=turn.me.name, left=left))
    return {"actions_left": left}


class StartFight(FightAction):
    """Roll initiative with Quickness, then Apprehension for a quick reaction."""

    do = "start_fight"
    rolls = True

    def run(self, turn: Play) -> Result:
        if turn.me.fight:
            raise Refused(msg("phasesix_fight.refused.fighting", name=turn.me.name))
        sheet = PhaseSixSheet(turn.me)
        quickness = checks.check_on(sheet, "quickness")
        faces = turn.throw(Pool(quickness.pool, 1), msg("phasesix_fight.initiative"))
        told = msg("phasesix_fight.event.initiative", name=turn.me.name, total=sum(faces))
        turn.say(told, "plain", faces, quickness.why()[0])
        alert = turn.attempt(checks.check_on(sheet, "apprehension", "quick_reaction"))
        turn.change(fight=Fight().but(initiative=sum(faces), gained=int(alert.success)))
        return {"initiative": sum(faces), "quick_reaction": alert.figures()}


class NextTurn(FightAction):
    """Begin the character's turn: saving rolls, then fresh actions. Outside a fight, only the rolls."""

    do = "next_turn"
    deliberate = False
    rolls = True
    using: Using = ()

    def run(self, turn: Play) -> Result:
        fight = turn.me.fight
        code = "phasesix_fight.event.turn" if fight else "phasesix_fight.event.moment"
        turn.say(msg(code, name=turn.me.name, round=fight.round + 1 if fight else 0))
        saves = roll_saves(turn, self.using)
        timers.after_round(turn)
        if fight is None:
            return {"saves": saves}
        worn = {key: count for key, count in fight.protection_used.items() if not comes_back_each_round(key)}
        change_fight(turn, round=fight.round + 1, used=0, gained=0, recoil=0, protection_used=worn)
        due = min(fight.owed, PhaseSixSheet(turn.me).actions_left)
        change_fight(turn, used=due, owed=fight.owed - due)
        return {"saves": saves, **_tell_actions(turn)}


class EndFight(FightAction):
    """Leave the fight. The protection pool is whole again."""

    do = "end_fight"
    deliberate = False

    def run(self, turn: Play) -> None:
        fight_of(turn.me)
        require_able_to_leave(turn)
        if turn.me.attacks:
            raise Refused(msg("phasesix.refused.answer_first"))
        turn.change(fight=None, hunkered=False)
        turn.say(msg("phasesix_fight.event.ended", name=turn.me.name))
        timers.after_fight(turn)


class SpendAction(FightAction):
    """Spend actions on anything else, such as running or lighting a pipe."""

    do = "spend_action"
    what: Name | None = None
    actions: Actions = 1

    def run(self, turn: Play) -> Result:
        fight_of(turn.me)
        spend_actions(turn, self.actions)
        if self.what:
            turn.say(msg("phasesix_fight.event.does", name=turn.me.name, what=self.what))
        return _tell_actions(turn)


class GainAction(FightAction):
    """Spend a bonus die for one more action, or a destiny die to steal one from the target's next turn."""

    do = "gain_action"
    reaches_others = True
    destiny: bool = False
    target: Someone = None

    def run(self, turn: Play) -> Result:
        fight = fight_of(turn.me)
        need_able(turn)
        stealing = self.destiny or self.target is not None
        turn.me = spend(turn.me, "destiny_dice" if stealing else "bonus_dice", 1)
        change_fight(turn, gained=fight.gained + 1)
        if self.target is not None:
            victim = turn.other(self.target)
            theirs = fight_of(victim)
            turn.others[self.target] = victim.but(fight=theirs.but(owed=theirs.owed + 1))
        code = "phasesix_fight.event.steals" if stealing else "phasesix_fight.event.gains"
        turn.say(msg(code, name=turn.me.name))
        return _tell_actions(turn)


class Aim(FightAction):
    """Spend actions on the next attack: each lowers the critical threshold by 2, or the minimum roll by 1."""

    do = "aim"
    purpose: Literal["critical", "accurate"] = "critical"
    actions: Actions = 1

    def run(self, turn: Play) -> Result:
        fight = fight_of(turn.me)
        spend_actions(turn, self.actions)
        critical = self.actions if self.purpose == "critical" else 0
        change_fight(turn, aimed=fight.aimed + critical, steadied=fight.steadied + self.actions - critical)
        turn.say(msg("phasesix_fight.event.aims", name=turn.me.name))
        return _tell_actions(turn)


class Stance(FightAction):
    """Hunker down, block with a shield, fight with two weapons or prop one up; or stop doing so."""

    do = "stance"
    stance: Literal["hunkered", "shield_block", "two_weapons", "supported"]
    leave: bool = False

    def run(self, turn: Play) -> None:
        me, name = turn.me, msg(f"phasesix_fight.choice.{self.stance}")
        held = me.hunkered if self.stance == "hunkered" else self.stance in fight_of(me).stances
        if held != self.leave:
            raise Refused(msg("phasesix_fight.refused.stance", stance=name))
        if not self.leave and self.stance == "shield_block" and shield_cover(me) is None:
            raise Refused(msg("phasesix_fight.refused.no_shield"))
        if not self.leave and self.stance == "two_weapons" and not has_pair(me):
            raise Refused(msg("phasesix_fight.refused.no_pair"))
        spend_actions(turn, _STANCE_COSTS[self.stance][self.leave])
        if self.stance == "hunkered":
            turn.change(hunkered=not self.leave)
        else:
            change_fight(turn, stances=tuple(sorted({*fight_of(me).stances} ^ {self.stance})))
        code = "phasesix_fight.event.stance_left" if self.leave else "phasesix_fight.event.stance"
        turn.say(msg(code, name=me.name, stance=name))


class Reload(FightAction):
    """Fill a weapon's magazine. A long reload runs on into the next turns."""

    do = "reload"
    weapon: Annotated[Name, one_of(lambda me: me.weapons, lambda weapon: weapon.fired)]

    def run(self, turn: Play) -> None:
        weapon = find(turn.me.weapons, self.weapon)
        if not weapon.fired:
            raise Refused(msg("phasesix_fight.refused.loaded", weapon=weapon.label))
        spend_long(turn, max(0, weapon.figure("reload_actions")))
        put(turn, "weapons", weapon, weapon.but(fired=0))
        turn.say(msg("phasesix_fight.event.reloaded", weapon=weapon.label))
