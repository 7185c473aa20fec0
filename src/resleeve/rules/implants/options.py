"""The campaign settings for implants, which both games have."""

from typing import Literal

from resleeve.core.model import Count
from resleeve.rules.common.character import Options
from resleeve.rules.implants.implant import Epoch


class ImplantOptions(Options):
    area = "implants"

    epoch: Epoch | None = None
    limbs: Literal["pooled", "separate"] = "pooled"
    surplus_read: Literal["after", "before"] = "after"
    failure_pick: Literal["any", "running"] = "any"
    surgery_wounds: Count = 0
    passive_deficit: bool = False
