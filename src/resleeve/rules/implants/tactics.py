"""The choices about implants that both games' tactics share."""

from resleeve.rules.implants.body import Body
from resleeve.rules.implants.implant import Implant
from resleeve.rules.implants.power import Fail


def pick_failures(body: Body) -> Fail | None:
    """Gives up idle implants before running ones, weapons last, and otherwise those that draw the most."""
    if not 0 < body.pending_failures <= len(body.can_fail):
        return None
    order = sorted(body.can_fail, key=lambda one: (one.attack is not None, one.running, -one.energy))
    return Fail(implants=tuple(implant.id for implant in order[: body.pending_failures]))


def has_use_left(implant: Implant) -> bool:
    return implant.charges != 0 and (implant.uses is None or implant.used < implant.uses)


def can_switch_on(body: Body, implant: Implant) -> bool:
    """Whether the implant can be switched on in a fight, and then stays on for an attack."""
    idle = implant.state == "idle" and implant.lasts != "instant"
    return idle and has_use_left(implant) and not body.pending_failures
