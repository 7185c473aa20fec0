"""The game's list of actions."""

from resleeve.rules.common.edits import EDITS
from resleeve.rules.implants.actions import IMPLANT_ACTIONS
from resleeve.rules.phasesix.actions import health, resting, rolling

ACTIONS = (
    rolling.MakeCheck,
    rolling.Cast,
    health.Heal,
    health.FirstAid,
    health.ChangeHealth,
    health.SetCondition,
    resting.Rest,
    resting.EndDay,
    resting.Downtime,
    *IMPLANT_ACTIONS,
    *EDITS,
)
