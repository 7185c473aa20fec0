"""Counts the actions that a character spends in a fight."""

from typing import Any

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.rules.phasesix.actions.base import Play, require_able
from resleeve.rules.phasesix.sheet import PhaseSixSheet


def spend_actions(state: Play, count: int) -> None:
    """Takes actions if there is a fight, or refuses. That ends a run of shots, and any aim."""
    fight = state.me.fight
    if fight is None or not count or not require_able(state):
        return
    left = PhaseSixSheet(state.me).actions_left
    if not fight.round and not left:
        raise Refused(msg("phasesix.refused.before_first_turn"))
    if count > left:
        raise Refused(msg("phasesix.refused.no_actions", needed=count, left=left))
    state.change(fight=fight.replace(used=fight.used + count, recoil=0, aimed=0, steadied=0))


def spend_across_turns(state: Play, count: int) -> None:
    """Takes the actions for a task that may outlast the turn. The rest comes off the next turns."""
    now = min(count, max(1, PhaseSixSheet(state.me).actions_left))
    spend_actions(state, now)
    if state.me.fight and count > now:
        change_fight(state, owed=state.me.fight.owed + count - now)
        state.say(msg("phasesix.event.runs_on", count=count - now))


def change_fight(state: Play, **changes: Any) -> None:
    """Changes fields of the character's `Fight`, if they are in one."""
    if (fight := state.me.fight) and not changes.items() <= vars(fight).items():
        state.change(fight=fight.replace(**changes))
