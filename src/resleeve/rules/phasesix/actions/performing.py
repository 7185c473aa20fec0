"""What holds for every Phase Six action."""

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import msg
from resleeve.rules.common.action import Action, Result
from resleeve.rules.phasesix.actions.base import Play
from resleeve.rules.phasesix.actions.roll_history import changed_fields, data_of, read_fields, run_kept
from resleeve.rules.phasesix.actions.rolling import GroupCheck
from resleeve.rules.phasesix.character import PhaseSixCharacter


def perform(state: Play, action: Action[PhaseSixCharacter]) -> Result | None:
    me, others = state.me, dict(state.others)
    action = _naming_only_others(action, {reference for reference, other in others.items() if other is me})
    result = action.run(state) if action.keeps_last_roll else run_kept(state, action)
    _require_storable(me, state.me)
    for reference, other in others.items():
        _require_storable(other, state.others[reference])
    return result


def _naming_only_others(action: Action[PhaseSixCharacter], selves: set[str]) -> Action[PhaseSixCharacter]:
    """A character who names themselves as patient, target or in their group has named nobody else."""
    if isinstance(action, GroupCheck):
        return action.replace(group=tuple(reference for reference in action.group if reference not in selves))
    own = [field for field in ("patient", "target") if getattr(action, field, None) in selves]
    return action.replace(**dict.fromkeys(own)) if own else action


def _require_storable(before: PhaseSixCharacter, after: PhaseSixCharacter) -> None:
    """No action may push a figure or a list past the limits within which a file opens."""
    if before is after:
        return
    fields = changed_fields(before, after) | ({"last_roll"} if after.last_roll else set())
    try:
        if fields:
            read_fields(data_of(after, fields))
    except InputError as error:
        raise Refused(msg("phasesix.refused.out_of_bounds", cause=error.message)) from None
