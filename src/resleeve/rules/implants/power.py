"""Switching implants, and what too much or too little energy does (B8–B11)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated

from resleeve.core.errors import Refused
from resleeve.core.hints import Choice, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Name
from resleeve.dice import Ones
from resleeve.rules.common.action import Action, Result, Turn
from resleeve.rules.implants.body import DISCHARGE_FROM, Body
from resleeve.rules.implants.host import A, Augmented, host_of
from resleeve.rules.implants.implant import Implant


class ImplantAction(Action[Augmented]):
    area = "implants"


def installed(where: Callable[[Implant], bool] = lambda implant: True) -> Pick:
    def choices(character: Augmented) -> Iterator[Choice]:
        return (Choice(i.id, i.label) for i in character.body().implants if where(i))

    return Pick(choices)


def settled_body(turn: Turn[A]) -> Body:
    """The body, unless failures are still to be picked (B10)."""
    host_of(turn).need_body(turn.me)
    body = turn.me.body()
    need_no_pending_failures(body)
    return body


def need_no_pending_failures(body: Body) -> None:
    if body.pending_failures:
        raise Refused(msg("implants.refused.pick_first", count=body.pending_failures))


def discharge_balance(before: Body, after: Body) -> int | None:
    """The surplus that an activation has to resist, if it is large enough to discharge (B9)."""
    balance = int((after if after.options.surplus_read == "after" else before).energy)
    return balance if balance >= DISCHARGE_FROM else None


def deficit_throw(body: Body) -> Ones:
    return Ones(max(0, -int(body.energy)))


def failures_from(ones: int, body: Body) -> int:
    return min(ones, len(body.can_fail))


def roll_deficit(turn: Turn[A]) -> int:
    """Rolls a die for each missing mA, and leaves the failures for the player to pick (B10)."""
    body = turn.me.body()
    faces = turn.throw(deficit_throw(body), msg("implants.deficit_roll"))
    failures = failures_from(faces.count(1), body)
    if faces:
        told = "implants.event.deficit_failures" if failures else "implants.event.deficit_holds"
        why = body.energy.explain(msg("implants.energy"))
        turn.say(msg(told, missing=len(faces), count=failures), "bad" if failures else "good", faces, why)
        turn.me = turn.me.with_body(replace(body, pending_failures=failures))
    return failures


def roll_passive_deficit(turn: Turn[A]) -> int:
    """After an installation or a rest (B13)."""
    return roll_deficit(turn) if turn.me.body().options.passive_deficit else 0


def recover_implants(turn: Turn[A]) -> int:
    """The end of a rest: failed implants work again. Returns the new failures, if the option rolls any."""
    body = turn.me.body()
    if failed := [implant.label for implant in body.implants if implant.state == "failed"]:
        body = body.having(i.at_rest() if i.state == "failed" else i for i in body.implants)
        turn.me = turn.me.with_body(body)
        turn.say(msg("implants.event.recovered", implants=failed), "good")
    return roll_passive_deficit(turn)


def _switchable(body: Body, id: str) -> Implant:
    implant = body.get(id)
    if implant.activation == "passive":
        raise Refused(msg("implants.refused.passive", implant=implant.label))
    if implant.state == "failed":
        raise Refused(msg("implants.refused.failed", implant=implant.label))
    return implant


class Activate(ImplantAction):
    """Switch an active implant on. A large surplus may discharge, and a deficit may make implants fail."""

    do = "activate"
    implant: Annotated[Name, installed(lambda implant: implant.state == "idle")]

    def run(self, turn: Turn[Augmented]) -> Result:
        host, before = host_of(turn), settled_body(turn)
        implant = _switchable(before, self.implant)
        if implant.running:
            raise Refused(msg("implants.refused.already_running", implant=implant.label))
        if implant.charges == 0:
            raise Refused(msg("implants.refused.no_charges", implant=implant.label))
        host.spend_actions(turn, 1)
        left = None if implant.charges is None else implant.charges - 1
        after = before.changing(implant.but(state="running", charges=left))
        turn.me = turn.me.with_body(after)
        turn.say(msg("implants.event.activated", implant=implant.label, balance=after.energy.total))
        discharge = None
        if (balance := discharge_balance(before, after)) is not None:
            discharge = turn.attempt(host.discharge_trial(turn.me, balance))
            if not discharge.success:
                host.suffer_discharge(turn)
        return {"discharge": discharge.figures() if discharge else None, "failures": roll_deficit(turn)}


class Deactivate(ImplantAction):
    """Switch an active implant off."""

    do = "deactivate"
    implant: Annotated[Name, installed(lambda implant: implant.activation == "active" and implant.running)]

    def run(self, turn: Turn[Augmented]) -> None:
        body = settled_body(turn)
        implant = _switchable(body, self.implant)
        if not implant.running:
            raise Refused(msg("implants.refused.already_idle", implant=implant.label))
        host_of(turn).spend_actions(turn, 1)
        body = body.changing(implant.at_rest())
        turn.me = turn.me.with_body(body)
        turn.say(msg("implants.event.deactivated", implant=implant.label, balance=body.energy.total))


class Recharge(ImplantAction):
    """Refill an implant's charges."""

    do = "recharge"
    implant: Annotated[Name, installed(lambda implant: implant.charges is not None)]

    def run(self, turn: Turn[Augmented]) -> None:
        host_of(turn).need_body(turn.me)
        body = turn.me.body()
        implant = body.get(self.implant)
        if implant.charges is None:
            raise Refused(msg("implants.refused.not_charged", implant=implant.label))
        turn.me = turn.me.with_body(body.changing(implant.but(charges=implant.max_charges)))
        turn.say(msg("implants.event.recharged", implant=implant.label, charges=implant.max_charges))


def _may_fail(character: Augmented) -> Iterator[Choice]:
    return (Choice(implant.id, implant.label) for implant in character.body().can_fail)


class Fail(ImplantAction):
    """Pick the implants that a deficit makes fail until the next rest."""

    do = "fail"
    implants: Annotated[tuple[Name, ...], Pick(_may_fail)]

    def run(self, turn: Turn[Augmented]) -> None:
        body = turn.me.body()
        if not body.pending_failures:
            raise Refused(msg("implants.refused.nothing_pending"))
        if len(self.implants) != body.pending_failures or len(set(self.implants)) != len(self.implants):
            raise Refused(msg("implants.refused.pick_count", count=body.pending_failures))
        picked = [body.get(id) for id in self.implants]
        for implant in picked:
            if implant not in body.can_fail:
                why = "implants.refused.failed" if implant.state == "failed" else "implants.refused.idle_pick"
                raise Refused(msg(why, implant=implant.label))
        body = body.having(i.but(state="failed") if i in picked else i for i in body.implants)
        turn.me = turn.me.with_body(replace(body, pending_failures=0))
        turn.say(msg("implants.event.failed", implants=[implant.label for implant in picked]), "bad")
