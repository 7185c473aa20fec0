"""Ends timed implants and effects, and resets uses, as rounds, fights, rests and days pass."""

from collections.abc import Callable

from resleeve.core.messages import msg
from resleeve.rules.common.action import ActionState
from resleeve.rules.common.timing import end_effects, end_with_rest
from resleeve.rules.implants.game_interface import A
from resleeve.rules.implants.implant import Implant

MOST_DAYS = 366
"""The longest downtime."""


def _change_each(state: ActionState[A], change: Callable[[Implant], Implant]) -> None:
    """Applies `change` to every implant, and logs those that ran out or were refilled."""
    body = state.me.body()
    changed = tuple(change(implant) for implant in body.implants)
    if changed == body.implants:
        return
    state.me = state.me.with_body(body.with_implants(changed))
    pairs = list(zip(body.implants, changed, strict=True))
    if ended := [old.label for old, new in pairs if old.running and not new.running]:
        state.say(msg("implants.event.ran_out", implants=ended))
    if refilled := [old.label for old, new in pairs if old.charges != new.charges]:
        state.say(msg("implants.event.refilled", implants=refilled), "good")


def _expired(implant: Implant, *periods: str) -> Implant:
    """The implant switched off if it is timed, and with its uses back if they count per one of `periods`."""
    if implant.running and implant.activation == "active" and implant.lasts != "until_off":
        implant = implant.at_rest()
    return implant.replace(used=0) if implant.used and implant.uses_per in periods else implant


def count_down(state: ActionState[A], rounds: int) -> None:
    """Takes rounds off the implants that run for some."""

    def tick(implant: Implant) -> Implant:
        if implant.rounds_left is None or not implant.running:
            return implant
        left = implant.rounds_left - rounds
        return implant.replace(rounds_left=left) if left > 0 else _expired(implant)

    _change_each(state, tick)


def after_fight(state: ActionState[A]) -> None:
    """Switches timed implants off, ends a fight's effects, and restores the uses that count per fight."""
    end_effects(state, lambda effect: effect.until == "fight_ends")
    _change_each(state, lambda implant: _expired(implant, "fight"))


def after_rest(state: ActionState[A]) -> None:
    """As `after_fight`, and also restores the uses and charges that a rest brings back."""
    end_with_rest(state)

    def rest(implant: Implant) -> Implant:
        implant = _expired(implant, "fight", "rest")
        return implant.replace(charges=implant.max_charges) if implant.refills_at_rest else implant

    _change_each(state, rest)


def after_day(state: ActionState[A]) -> None:
    """As `after_fight`, and also restores the uses that count per day."""
    end_effects(state, lambda effect: effect.until == "fight_ends")
    _change_each(state, lambda implant: _expired(implant, "fight", "day"))
