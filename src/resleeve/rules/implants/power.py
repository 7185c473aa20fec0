"""Actions that switch and use implants, and what too much or too little energy does (B8–B11)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from resleeve.core import limits
from resleeve.core.errors import Refused
from resleeve.core.hints import Choice, Pick
from resleeve.core.messages import msg
from resleeve.core.model import Name
from resleeve.core.namesakes import choices_of
from resleeve.dice import Ones
from resleeve.rules.common.action import NOTHING, Action, ActionState, Result
from resleeve.rules.implants import timers
from resleeve.rules.implants.body import Body, discharge_balance
from resleeve.rules.implants.game_interface import A, Augmented, implant_game
from resleeve.rules.implants.implant import Implant
from resleeve.rules.implants.special_rules import roll_formula


class ImplantAction(Action[Augmented]):
    """The base of the implant actions."""

    area = "implants"
    menu = "implants"
    reads = NOTHING


def installed(where: Callable[[Implant], bool] = lambda implant: True) -> Pick:
    """A form hint that offers the installed implants which pass `where`."""

    def choices(character: Augmented) -> Sequence[Choice]:
        implants = character.body().implants
        return choices_of(implants, {implant.id for implant in implants if where(implant)})

    return Pick(choices)


def settled_body(state: ActionState[A]) -> Body:
    """The character's body. Refuses if there is none, or if failures are still to be picked (B10)."""
    implant_game(state).require_body(state.me)
    body = state.me.body()
    require_no_pending_failures(body)
    return body


def require_no_pending_failures(body: Body) -> None:
    if body.pending_failures:
        raise Refused(msg("implants.refused.pick_first", count=body.pending_failures))


def deficit_throw(body: Body) -> Ones:
    """The dice of a deficit roll: one for each missing mA."""
    return Ones(max(0, -int(body.energy)))


def failures_from(ones: int, body: Body) -> int:
    """How many implants fail for this many ones."""
    return min(ones, len(body.can_fail))


def roll_deficit(state: ActionState[A]) -> int:
    """Rolls a die for each missing mA, and leaves the failures for the player to pick (B10)."""
    body = state.me.body()
    faces = state.throw(deficit_throw(body), msg("implants.deficit_roll"))
    failures = failures_from(faces.count(1), body)
    if faces:
        told = "implants.event.deficit_failures" if failures else "implants.event.deficit_holds"
        why = body.energy.explain(msg("implants.energy"))
        state.say(msg(told, missing=len(faces), count=failures), "bad" if failures else "good", faces, why)
        state.me = state.me.with_body(replace(body, pending_failures=failures))
    return failures


def roll_passive_deficit(state: ActionState[A]) -> int:
    """The deficit roll after an installation or a rest, if the campaign has it (B13)."""
    return roll_deficit(state) if state.me.body().options.passive_deficit else 0


def healing_at_rest(body: Body) -> int:
    return sum(implant.heals_at_rest for implant in body.running)


def heal_at_rest(state: ActionState[A]) -> None:
    if healing := healing_at_rest(state.me.body()):
        implant_game(state).mend(state, healing)


def recover_implants(state: ActionState[A]) -> int:
    """Ends a rest: failed implants work again. Returns the number of new failures."""
    timers.after_rest(state)
    body = state.me.body()
    if failed := [implant.label for implant in body.implants if implant.state == "failed"]:
        body = body.with_implants(i.at_rest() if i.state == "failed" else i for i in body.implants)
        state.me = state.me.with_body(body)
        state.say(msg("implants.event.recovered", implants=failed), "good")
    return roll_passive_deficit(state)


def _require_switchable(body: Body, id: str) -> Implant:
    implant = body.get(id)
    if implant.activation == "passive":
        raise Refused(msg("implants.refused.passive", implant=implant.label))
    if implant.state == "failed":
        raise Refused(msg("implants.refused.failed", implant=implant.label))
    return implant


def with_use_spent(state: ActionState[A], implant: Implant) -> Implant:
    """The implant with a charge and one of its uses spent, as far as it has them (B11)."""
    if implant.charges == 0:
        raise Refused(msg("implants.refused.no_charges", implant=implant.label))
    if implant.uses is not None and (implant.uses_per != "fight" or implant_game(state).in_fight(state.me)):
        if implant.used >= implant.uses:
            period = msg(f"implants.choice.uses_per.{implant.uses_per}")
            raise Refused(
                msg("implants.refused.used_up", implant=implant.label, uses=implant.uses, period=period)
            )
        implant = implant.replace(used=implant.used + 1)
    return implant if implant.charges is None else implant.replace(charges=implant.charges - 1)


def _heal(state: ActionState[A], implant: Implant) -> None:
    if implant.heals is not None:
        amount, faces = roll_formula(implant.heals, state.dice, msg("implants.field.heals"))
        state.say(msg("implants.event.heals", implant=implant.label, amount=amount), "good", faces)
        implant_game(state).mend(state, amount)


def _start_duration(state: ActionState[A], implant: Implant) -> None:
    """Rolls how long a timed implant runs, or switches an instant one off again."""
    if implant.lasts == "rounds":
        rounds, faces = roll_formula(implant.rounds, state.dice, msg("implants.field.rounds"))
        implant = implant.replace(rounds_left=min(max(1, rounds), limits.FIGURE))
        state.say(
            msg("implants.event.lasts", implant=implant.label, rounds=implant.rounds_left), "plain", faces
        )
    elif implant.lasts == "instant":
        implant = implant.at_rest()
        state.say(msg("implants.event.ran_out", implants=[implant.label]))
    else:
        return
    state.me = state.me.with_body(state.me.body().with_implant(implant))


class Activate(ImplantAction):
    """Switch an active implant on. A large surplus may discharge, and a deficit may make implants fail."""

    do = "activate"
    reads = frozenset({"shocked"})
    enough_successes = 1
    rolls = odds_step = True
    implant: Annotated[Name, installed(lambda implant: implant.state == "idle")]

    def run(self, state: ActionState[Augmented]) -> Result:
        game, before = implant_game(state), settled_body(state)
        implant = _require_switchable(before, self.implant)
        if implant.running:
            raise Refused(msg("implants.refused.already_running", implant=implant.label))
        implant = with_use_spent(state, implant).replace(state="running")
        game.spend_actions(state, implant.action_cost)
        after = before.with_implant(implant)
        state.me = state.me.with_body(after)
        state.say(msg("implants.event.activated", implant=implant.label, balance=after.energy.total))
        discharge = None
        if (balance := discharge_balance(before, after)) is not None:
            discharge = state.attempt(game.discharge_trial(state.me, balance))
            if not discharge.success:
                game.suffer_discharge(state)
        roll_deficit(state)
        _heal(state, implant)
        _start_duration(state, implant)
        failures = state.me.body().pending_failures
        return {"discharge": discharge.figures() if discharge else None, "failures": failures}


class Deactivate(ImplantAction):
    """Switch an active implant off."""

    do = "deactivate"
    odds_step = True
    implant: Annotated[Name, installed(lambda implant: implant.activation == "active" and implant.running)]

    def run(self, state: ActionState[Augmented]) -> None:
        body = settled_body(state)
        implant = _require_switchable(body, self.implant)
        if not implant.running:
            raise Refused(msg("implants.refused.already_idle", implant=implant.label))
        implant_game(state).spend_actions(state, 1)
        body = body.with_implant(implant.at_rest())
        state.me = state.me.with_body(body)
        state.say(msg("implants.event.deactivated", implant=implant.label, balance=body.energy.total))


class UseImplant(ImplantAction):
    """Set off a passive implant that has charges, a number of uses or healing."""

    do = "use_implant"
    rolls = True
    implant: Annotated[Name, installed(lambda implant: implant.usable and implant.running)]

    def run(self, state: ActionState[Augmented]) -> None:
        implant = settled_body(state).get(self.implant)
        if not implant.usable:
            raise Refused(msg("implants.refused.not_usable", implant=implant.label))
        if not implant.running:
            raise Refused(msg("implants.refused.failed", implant=implant.label))
        implant = with_use_spent(state, implant)
        implant_game(state).spend_actions(state, implant.action_cost)
        state.me = state.me.with_body(state.me.body().with_implant(implant))
        state.say(msg("implants.event.used", implant=implant.label))
        _heal(state, implant)


class Recharge(ImplantAction):
    """Refill an implant's charges."""

    do = "recharge"
    odds_step = True
    implant: Annotated[Name, installed(lambda implant: implant.charges is not None)]

    def run(self, state: ActionState[Augmented]) -> None:
        implant_game(state).require_body(state.me)
        body = state.me.body()
        implant = body.get(self.implant)
        if implant.charges is None:
            raise Refused(msg("implants.refused.not_charged", implant=implant.label))
        state.me = state.me.with_body(body.with_implant(implant.replace(charges=implant.max_charges)))
        state.say(msg("implants.event.recharged", implant=implant.label, charges=implant.max_charges))


def _may_fail(character: Augmented) -> Sequence[Choice]:
    body = character.body()
    return choices_of(body.implants, {implant.id for implant in body.can_fail})


class Fail(ImplantAction):
    """Pick the implants that a deficit makes fail until the next rest."""

    do = "fail"
    deliberate = False
    implants: Annotated[tuple[Name, ...], Pick(_may_fail)]

    def run(self, state: ActionState[Augmented]) -> None:
        body = state.me.body()
        if not body.pending_failures:
            if self.implants:
                raise Refused(msg("implants.refused.nothing_pending"))
            state.say(msg("implants.refused.nothing_pending"))
            return
        if len(self.implants) != body.pending_failures or len(set(self.implants)) != len(self.implants):
            raise Refused(msg("implants.refused.pick_count", count=body.pending_failures))
        picked = [body.get(id) for id in self.implants]
        for implant in picked:
            if implant not in body.can_fail:
                why = "implants.refused.failed" if implant.state == "failed" else "implants.refused.idle_pick"
                raise Refused(msg(why, implant=implant.label))
        body = body.with_implants(
            i.replace(state="failed", rounds_left=None) if i in picked else i for i in body.implants
        )
        state.me = state.me.with_body(replace(body, pending_failures=0))
        state.say(msg("implants.event.failed", implants=[implant.label for implant in picked]), "bad")
