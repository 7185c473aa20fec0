"""Who can start an action, and when (C6)."""

from resleeve.core.messages import msg
from resleeve.rules.common.action import Action, ActionState
from resleeve.rules.common.character import C


def require_possible_now(state: ActionState[C], action: Action[C]) -> None:
    """Refuses what the helpless would start, what takes too long for a fight, and rest for the dying."""
    game, me = state.game, state.me
    helpers = [state.other(reference) for reference in action.references(helpers_only=True)]
    for who in [me, *helpers] if action.is_deliberate(me) else helpers:
        if reason := game.helplessness(who):
            state.forbid(reason)
    if action.is_lengthy(me):
        for who in (me, *helpers):
            if game.in_fight(who):
                state.forbid(msg("common.refused.in_fight", name=who.name))
    if action.restful and game.is_dying(me):
        state.forbid(msg("common.refused.no_rest", name=me.name))


def require_able_to_leave(state: ActionState[C]) -> None:
    """The GM ends a fight for anyone. A helpless character does not walk out of one."""
    if not state.context.gm and (reason := state.game.helplessness(state.me)):
        state.forbid(reason)
