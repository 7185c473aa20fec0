"""What passing time does to implants. A game calls these from its own actions."""

from collections.abc import Callable

from resleeve.core.messages import msg
from resleeve.rules.common.action import ActionState
from resleeve.rules.implants.game_interface import A
from resleeve.rules.implants.implant import Implant

MOST_DAYS = 366
"""Of one downtime."""


def _change_each(state: ActionState[A], change: Callable[[Implant], Implant]) -> None:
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


def _run_out(implant: Implant) -> Implant:
    timed = implant.activation == "active" and implant.lasts != "until_off"
    return implant.at_rest() if timed and implant.running else implant


def _usable_again(implant: Implant, *periods: str) -> Implant:
    return implant.replace(used=0) if implant.used and implant.uses_per in periods else implant


def after_round(state: ActionState[A]) -> None:
    """At the start of the character's turn."""

    def tick(implant: Implant) -> Implant:
        if implant.rounds_left is None or not implant.running:
            return implant
        left = implant.rounds_left - 1
        return implant.replace(rounds_left=left) if left > 0 else _run_out(implant)

    _change_each(state, tick)


def after_fight(state: ActionState[A]) -> None:
    _change_each(state, lambda implant: _usable_again(_run_out(implant), "fight"))


def after_rest(state: ActionState[A]) -> None:
    def rest(implant: Implant) -> Implant:
        implant = _usable_again(_run_out(implant), "fight", "rest")
        return implant.replace(charges=implant.max_charges) if implant.refills_at_rest else implant

    _change_each(state, rest)


def after_day(state: ActionState[A]) -> None:
    _change_each(state, lambda implant: _usable_again(_run_out(implant), "fight", "day"))
