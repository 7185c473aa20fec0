"""What the Phase Six actions share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Protocol, TypeAlias, TypeVar

from resleeve.core.errors import Refused
from resleeve.core.hints import Advanced, Choice, Other, Pick
from resleeve.core.messages import Message, msg
from resleeve.core.model import Count, Name, Whole
from resleeve.core.namesakes import choices_of
from resleeve.core.validation import unknown
from resleeve.rules.common.action import Action, ActionState
from resleeve.rules.phasesix.character import CONDITIONS, PhaseSixCharacter
from resleeve.rules.phasesix.checks import condition_label
from resleeve.rules.phasesix.dice_pool import Check, CheckResult
from resleeve.rules.phasesix.entries import Entry
from resleeve.rules.phasesix.sheet import PhaseSixSheet, label

Play: TypeAlias = ActionState[PhaseSixCharacter]
Someone: TypeAlias = Annotated[Name | None, Other()]


class PhaseSixAction(Action[PhaseSixCharacter]):
    area = "phasesix"
    final: ClassVar[bool] = False
    """No luck can be spent on its rolls afterwards."""
    healing_check: ClassVar[str | None] = None
    """The `Check.what` of its check whose successes heal the character and change nothing else."""


class Rolling(PhaseSixAction):
    """An action whose check can be given extra dice before it is rolled."""

    rolls = True

    difficulty: Whole = 0
    bonus_dice: Annotated[Count, Advanced()] = 0
    destiny_dice: Annotated[Count, Advanced()] = 0

    def attempt(self, state: Play, check: Check) -> CheckResult:
        if state.me.dead:
            state.forbid(msg("phasesix.refused.dead", name=state.me.name), strictly=True)
        state.me = spend(spend(state.me, "bonus_dice", self.bonus_dice), "destiny_dice", self.destiny_dice)
        return state.attempt(replace(check, bonus_dice=self.bonus_dice, destiny_dice=self.destiny_dice))


def spend(me: PhaseSixCharacter, key: str, amount: int) -> PhaseSixCharacter:
    """Takes bonus dice, destiny dice, rerolls or arcana, or refuses."""
    if not amount:
        return me
    if amount > (left := PhaseSixSheet(me).left(key)):
        name = msg("phasesix.arcana") if key == "arcana" else label(key)
        raise Refused(msg("phasesix.refused.not_enough", label=name, needed=amount, left=left))
    return me.spending(key, amount)


def require_alive(me: PhaseSixCharacter) -> None:
    if me.dead:
        raise Refused(msg("phasesix.refused.dead", name=me.name))


def require_able(state: Play) -> bool:
    """Refuses for a helpless character. False means that they are one, and that the GM overrules it."""
    helpless = PhaseSixSheet(state.me).helpless
    if helpless:
        state.forbid(msg("phasesix.refused.helpless", name=state.me.name), strictly=True)
    return not helpless


def spend_actions(state: Play, count: int) -> None:
    """Actions are counted in a fight only. Spending one ends a run of shots, and any aim."""
    fight = state.me.fight
    if fight is None or not count or not require_able(state):
        return
    left = PhaseSixSheet(state.me).actions_left
    if not fight.round and not left:
        raise Refused(msg("phasesix.refused.before_first_turn"))
    if count > left:
        raise Refused(msg("phasesix.refused.no_actions", needed=count, left=left))
    state.change(fight=fight.replace(used=fight.used + count, recoil=0, aimed=0, steadied=0))


def spend_long(state: Play, count: int) -> None:
    """For a task that may take more than a turn: what is missing comes off the next turns."""
    now = min(count, max(1, PhaseSixSheet(state.me).actions_left))
    spend_actions(state, now)
    if state.me.fight and count > now:
        change_fight(state, owed=state.me.fight.owed + count - now)
        state.say(msg("phasesix.event.runs_on", count=count - now))


def change_fight(state: Play, **changes: Any) -> None:
    if state.me.fight:
        state.change(fight=state.me.fight.replace(**changes))


def undergo(state: Play, after: PhaseSixCharacter, who: str | None = None) -> None:
    """Puts a hurt or healed character in place of the actor, or of the other one `who`, and tells of it."""
    before = state.me if who is None else state.other(who)
    if who is None:
        state.me = after
    else:
        state.others[who] = after
    name, about = after.name, who or ""
    if change := after.boosts - before.boosts:
        told = msg("phasesix.event.boosts", name=name, change=change, boosts=after.boosts)
        state.say(told, "good" if change > 0 else "bad", about=about)
    if change := after.wounds - before.wounds:
        code = "phasesix.event.wounded" if change > 0 else "phasesix.event.healed"
        told = msg(code, name=name, count=abs(change), health=PhaseSixSheet(after).health)
        outwardly = msg(
            "phasesix.event.looks_hurt" if change > 0 else "phasesix.event.looks_better", name=name
        )
        state.say(told, "bad" if change > 0 else "good", about=about, outwardly=outwardly)
    for condition in CONDITIONS:
        old, new = getattr(before, condition), getattr(after, condition)
        if old != new:
            code = "phasesix.event.condition" if new else "phasesix.event.condition_ends"
            told = msg(code, name=name, condition=condition_label(condition), level=new)
            code = "phasesix.event.shows_condition" if new else "phasesix.event.condition_ends"
            outwardly = msg(code, name=name, condition=condition_label(condition))
            state.say(told, "bad" if new > old else "good", about=about, outwardly=outwardly)
    if before.concentrating and not after.concentrating:
        state.say(msg("phasesix.event.concentration_ends", name=name))
    if after.dead and not before.dead:
        state.say(msg("phasesix.event.died", name=name), "bad")


class HasId(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def label(self) -> Message: ...


L = TypeVar("L", bound=HasId)


def one_of(entries: Callable[[PhaseSixCharacter], Iterable[L]], where: Callable[[L], object] = bool) -> Pick:
    def choices(character: PhaseSixCharacter) -> Sequence[Choice]:
        listed = list(entries(character))
        return choices_of(listed, {entry.id for entry in listed if where(entry)})

    return Pick(choices)


def find(entries: Iterable[L], id: str) -> L:
    known = list(entries)
    for entry in known:
        if entry.id == id:
            return entry
    raise Refused(msg("phasesix.refused.not_owned", cause=unknown(id, (entry.id for entry in known))))


def put(state: Play, field: str, old: HasId, new: HasId | None) -> None:
    """Replaces an entry of one of the character's lists, or removes it."""
    entries = (new if entry is old else entry for entry in getattr(state.me, field))
    state.change(**{field: tuple(entry for entry in entries if entry is not None)})


def require_available(me: PhaseSixCharacter, entry: Entry) -> None:
    if not entry.exists_in(me.options.epoch):
        raise Refused(msg("implants.warning.epoch", implant=entry.label))
    if not entry.exists_with(me.options.extensions):
        raise Refused(msg("phasesix.refused.extension", entry=entry.label))
