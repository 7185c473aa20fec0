"""What an action would do, shown beforehand. It is the real action, on dice that are thrown away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from resleeve.advice.action_odds import PRACTITIONERS, Surgeon, is_luck, stakes, surgeons
from resleeve.core.errors import InputError, NeedsApproval, Overrulable, Refused
from resleeve.core.messages import Message, msg
from resleeve.dice import Faces, Rolled, Throw
from resleeve.rules.common.character import Character
from resleeve.rules.common.trial import Trial, Verdict
from resleeve.rules.eclipse.actions.backups import Restore
from resleeve.rules.eclipse.actions.sleeves import BuyMorph, Resleeve
from resleeve.rules.eclipse.character import EclipseCharacter
from resleeve.rules.eclipse.compare import ComparedValue, ego_changes, resleeve_changes
from resleeve.rules.games import game, sheet
from resleeve.rules.implants.host import Augmented
from resleeve.rules.implants.implant import Implant
from resleeve.rules.implants.surgery import BuyImplant, Install, Remove, placements
from resleeve.server.pages.actions.losses import Losses, losses
from resleeve.server.services import characters, play
from resleeve.server.services.access import CampaignAccess, Sight, sight
from resleeve.server.services.action_context import ActionContext
from resleeve.server.services.records import Record

Difference = tuple[Message, Any, Any]
_MOST_DIFFERENCES = 60
_MOST_SURGEONS = 8


class _Watched(Rolled):
    def __init__(self) -> None:
        super().__init__()
        self.throws: list[tuple[Throw, Message]] = []

    def _faces(self, throw: Throw, purpose: Message) -> Faces:
        self.throws.append((throw, purpose))
        return super()._faces(throw, purpose)


@dataclass
class Preview:
    refusal: Message | None = None
    trial: Trial[Verdict] | None = None
    throw: tuple[Throw, Message] | None = None
    """The first dice that would fall, and what for."""
    stakes: Sequence[tuple[Message, float]] = ()
    luck: Sequence[tuple[Message, float]] = ()
    """Apart from the stakes: beneath a risk, these chances of success would read as risks."""
    surgeons: Sequence[Surgeon] = ()
    told: Sequence[Message] = ()
    differences: list[Difference] = field(default_factory=list)
    heading: Message | None = None
    warnings: list[Message] = field(default_factory=list)
    losses: Losses = field(default_factory=Losses)
    overrulable: bool = False
    """The GM can set the refusal aside, or has."""
    needs_approval: bool = False

    def compare(self, before: Character, after: Character) -> None:
        self.differences = list(_differences(before, after))[:_MOST_DIFFERENCES]
        known = list(sheet(before).warnings)
        self.warnings = [warning for warning in sheet(after).warnings if warning not in known]


def preview(access: CampaignAccess, record: Record, data: dict[str, Any]) -> Preview:
    shown, dice = Preview(overrulable=bool(data.get("overrule"))), _Watched()
    try:
        staged = play.stage(access, record, {name: value for name, value in data.items() if name != "dice"})
        shown.losses = losses(record.character, staged.action)
        outcome = staged.outcome(dice)
    except InputError:
        return shown  # The form is not filled in yet.
    except Refused as refusal:
        return Preview(
            refusal.message,
            losses=shown.losses,
            overrulable=shown.overrulable or (access.gm and isinstance(refusal, Overrulable)),
            needs_approval=isinstance(refusal, NeedsApproval),
        )
    shown.throw = next(iter(dice.throws), None)
    first = outcome.trials[0][0] if outcome.trials else None
    if first and (not shown.throw or shown.throw[1] == first.label or outcome.events[0].why):
        shown.trial = first
    if dice.throws:
        others = {reference: other.character for reference, other in staged.others.items()}
        found = stakes(record.character, staged.action, others)
        shown.stakes, shown.luck = [one for one in found if not is_luck(one)], list(filter(is_luck, found))
    if type(staged.action).model_fields.keys() & PRACTITIONERS and not record.character.creating:
        shown.surgeons = _surgeons(staged)
    if not dice.throws and not first:
        told = outcome.events[: len(outcome.events) - len(outcome.warnings)]
        shown.told = [event.message for event in told]
    after = _after_surgery(staged) or (outcome.character if shown.told else None)
    if after:
        shown.compare(record.character, after)
    if (changes := _in_another_self(staged, outcome.character)) is not None:
        shown.differences = [(change.label, change.before, change.after) for change in changes]
        if not isinstance(staged.action, BuyMorph):
            shown.differences += _money(record.character, outcome.character)
        shown.heading = msg("page.once_sleeved") if isinstance(staged.action, BuyMorph) else None
    shown.warnings += outcome.warnings
    return shown


def _in_another_self(staged: ActionContext, after: Character) -> list[ComparedValue] | None:
    """Another morph or an earlier ego also differs in traits and implants, which are no figures."""
    me, action = staged.actor.character, staged.action
    if isinstance(me, EclipseCharacter) and isinstance(action, Resleeve | BuyMorph) and not me.creating:
        return resleeve_changes(me, action.morph)
    if (
        isinstance(me, EclipseCharacter)
        and isinstance(after, EclipseCharacter)
        and isinstance(action, Restore)
    ):
        return ego_changes(me.ego, after.ego)
    return None


def _surgeons(staged: ActionContext) -> list[Surgeon]:
    known = (one for one in characters.party(staged.access) if sight(staged.access, one) >= Sight.SUMMARY)
    rules = staged.access.campaign.game
    able = [one for one in known if not (one.npc or rules.helplessness(one.character))][:_MOST_SURGEONS]
    party = {one.id: one.character.replace(name=one.label) for one in able}
    return surgeons(staged.actor.character, staged.action, party)


def _after_surgery(staged: ActionContext) -> Character | None:
    """The patient after an operation that succeeds."""
    patient, action = staged.actor.character, staged.action
    if not isinstance(patient, Augmented):
        return None
    body = patient.body()
    implants: Sequence[Implant]
    if isinstance(action, BuyImplant):
        slots = placements(action.implant, body.options.limbs)[action.placement]
        implants = (*body.implants, action.implant.copy_as("", slots))
        rules = game(patient.ruleset)
        patient = patient.replace(**{rules.purse: rules.funds(patient) - action.implant.price})
    elif isinstance(action, Install):
        implants = (*body.implants, *(spare for spare in patient.spares if spare.id == action.implant))
    elif isinstance(action, Remove):
        implants = [implant for implant in body.implants if implant.id != action.implant]
    else:
        return None
    operated: Character = patient.with_body(body.having(implants))
    return operated


def _differences(before: Character, after: Character) -> Iterator[Difference]:
    old, new = sheet(before).values, sheet(after).values
    for key, figure in {**old, **new}.items():
        totals = [values[key].value.total if key in values else None for values in (old, new)]
        if totals[0] != totals[1]:
            yield figure.label, totals[0], totals[1]
    yield from _money(before, after)


def _money(before: Character, after: Character) -> Iterator[Difference]:
    funds = [game(before.ruleset).funds(character) for character in (before, after)]
    if funds[0] != funds[1]:
        yield msg("page.money"), msg("numbers.money", amount=funds[0]), msg("numbers.money", amount=funds[1])
