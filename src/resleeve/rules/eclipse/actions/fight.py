"""Actions for the turns of a fight, and for the manoeuvres that are not attacks."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from resleeve.core.errors import Refused
from resleeve.core.hints import Choice, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Name
from resleeve.core.namesakes import numbered
from resleeve.rules.common.action import EVERYTHING, Menu
from resleeve.rules.common.guards import need, require_able_to_leave
from resleeve.rules.common.timing import pass_round
from resleeve.rules.eclipse import combat
from resleeve.rules.eclipse.actions.base import EclipseAction, Play, manoeuvre
from resleeve.rules.eclipse.actions.effects import hit_points, queue_check
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.sheet import EclipseSheet
from resleeve.rules.eclipse.state import Check, Fight
from resleeve.rules.gurps.engine import Attack
from resleeve.rules.implants.timers import after_fight

LONGEST_AIM = 3


class FightAction(EclipseAction):
    area = "eclipse_fight"
    menu: ClassVar[Menu] = "fight"
    reads = EVERYTHING - {"backups"}


def weapons(where: Callable[[Attack], object] = bool) -> Pick:
    """A form hint that offers the character's attacks which pass `where`."""

    def choices(me: EclipseCharacter) -> list[Choice]:
        attacks = EclipseSheet(me).attacks
        every = numbered(Choice(key, attack.label) for key, attack in attacks.items())
        return [choice for choice in every if where(attacks[choice.value])]

    return Pick(choices)


def _require_fight(me: EclipseCharacter) -> Fight:
    if me.fight is None:
        raise Refused(msg("eclipse_fight.refused.no_fight", name=me.name))
    return me.fight


class StartFight(FightAction):
    """Join a fight. Turns go by Basic Speed and then DX, with one manoeuvre each."""

    do = "start_fight"
    turn_order = "join"
    needs = (need(lambda me: not me.fight, msg("eclipse_fight.refused.in_fight")),)

    def run(self, state: Play) -> None:
        state.change(fight=Fight(turn=0))
        speed = EclipseSheet(state.me).mental("basic_speed").total
        state.say(msg("eclipse_fight.event.started", name=state.me.name, speed=speed))


class NextTurn(FightAction):
    """A second passes: a new manoeuvre, fresh defences, and the old shock is gone."""

    do = "next_turn"
    turn_order = "turn"
    needs = (_require_fight,)
    deliberate = False

    def run(self, state: Play) -> None:
        old = _require_fight(state.me)
        # A stance lasts until the next manoeuvre, or through one turn without any.
        stance = old.stance if old.busy else "normal"
        turn = state.context.round or old.turn + 1
        new = Fight.model_construct(
            turn=turn, busy=max(0, old.busy - 1), shock=old.next_shock, aimed=old.aimed, stance=stance
        )
        state.change(fight=new)
        outwardly = msg("encounter.event.turn", name=state.me.name)
        state.say(msg("eclipse_fight.event.turn", turn=turn), outwardly=outwardly)
        pass_round(state)
        if (shell := state.me.shell) and shell.injury and shell.injury >= hit_points(state):
            queue_check(state, Check(kind="consciousness"))


class EndFight(FightAction):
    """Leave the fight. Attacks and rolls that are still due remain."""

    do = "end_fight"
    turn_order = "leave"
    deliberate = False
    posthumous = True

    def run(self, state: Play) -> None:
        require_able_to_leave(state)
        state.change(fight=None)
        state.say(msg("eclipse_fight.event.ended", name=state.me.name))
        after_fight(state)


class Aim(FightAction):
    """Aim for a turn: the next shot gains the weapon's Accuracy, and 1 more for each of two further turns."""

    do = "aim"
    needs = (_require_fight,)

    def run(self, state: Play) -> None:
        aimed = min(LONGEST_AIM, _require_fight(state.me).aimed + 1)
        manoeuvre(state)
        state.change(fight=_require_fight(state.me).replace(aimed=aimed))
        state.say(msg("eclipse_fight.event.aims", name=state.me.name, turns=aimed))


class AllOutDefence(FightAction):
    """Do nothing but defend: +2 to active defences until the next manoeuvre."""

    do = "all_out_defence"
    needs = (_require_fight,)

    def run(self, state: Play) -> None:
        manoeuvre(state)
        state.change(fight=_require_fight(state.me).replace(stance="all_out_defence"))
        state.say(msg("eclipse_fight.event.guards", name=state.me.name))


class Reload(FightAction):
    """Reload a weapon. In a fight that takes as many turns as its table says."""

    do = "reload"
    weapon: Annotated[Name, weapons(lambda attack: attack.weapon.is_ranged and attack.shots)]

    def run(self, state: Play) -> None:
        attack = combat.require_weapon(EclipseSheet(state.me), self.weapon)
        if not state.me.fired.get(attack.owner.id):
            raise Refused(msg("eclipse_fight.refused.loaded", weapon=attack.owner.label))
        manoeuvre(state, max(1, attack.reload))
        state.change(fired={id: shots for id, shots in state.me.fired.items() if id != attack.owner.id})
        state.say(msg("eclipse_fight.event.reloaded", weapon=attack.owner.label, shots=attack.shots))
