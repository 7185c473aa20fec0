"""One action played on stored characters, under the asker's permissions. Nothing is written here."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from resleeve.core.errors import Refused
from resleeve.core.messages import msg
from resleeve.dice import Dice, Rolled
from resleeve.library.actions import action_from
from resleeve.rules.common.action import Action, Context, Outcome
from resleeve.rules.common.character import Character
from resleeve.rules.play import apply
from resleeve.server.errors import Forbidden
from resleeve.server.services.access import Seat, Sight, controls, need_control, need_sight
from resleeve.server.services.characters import cards
from resleeve.server.services.records import Record, without_last_roll
from resleeve.server.services.shelves import shelf

_UNSEEN = "???"


def build(seat: Seat, data: Any) -> Action[Any]:
    """An action from its data, with catalogue entries looked up by id or name. Raises `InputError`."""
    if isinstance(data, Action):
        return data
    return action_from(data, seat.campaign.ruleset, lambda: shelf(seat))


@dataclass(frozen=True)
class Scene:
    seat: Seat
    actor: Record
    action: Action[Any]
    others: Mapping[str, Record]
    """By the references that the action uses."""

    @staticmethod
    def of(seat: Seat, actor: Record, action: Action[Any], load: Callable[[str], Record]) -> "Scene":
        """A reference is the id or the name of a character that the seat knows of."""
        need_control(seat, actor)
        others = {}
        known = cards(seat) if action.references() else []
        for reference in action.references():
            found = [card for card in known if card.id == reference]
            found = found or [card for card in known if card.name.casefold() == reference.casefold()]
            if len(found) != 1:
                code = "server.ambiguous_character" if found else "common.no_such_character"
                raise Refused(msg(code, name=reference))
            # Borrowing someone's skill shows what it is; aiming at them does not.
            need_sight(seat, found[0], Sight.NAME if action.reaches_others else Sight.SUMMARY)
            others[reference] = actor if found[0].id == actor.id else load(found[0].id)
        return Scene(seat, actor, action, others)

    def outcome(self, dice: Dice | None = None, *, masked: bool = False) -> Outcome:
        def character(record: Record) -> Character:
            return record.character.but(name=_UNSEEN) if masked and record.hidden else record.character

        outcome = apply(
            character(self.actor),
            self.action,
            others={reference: character(record) for reference, record in self.others.items()},
            dice=dice,
            context=Context(date.today().isoformat(), self.seat.gm),
        )
        changed = [self.actor.id]
        for record in (self.others[reference] for reference in outcome.others):
            if record.id in changed:
                raise Refused(msg("server.same_character", name=record.name))
            if not (self.action.reaches_others or controls(self.seat, record)):
                raise Forbidden(msg("server.not_yours", name=record.name))
            changed.append(record.id)
        return outcome

    def played(self, *, secret: bool) -> Outcome:
        """The outcome to store. Secret dice and a hidden NPC's name stay out of what players can open."""
        seed = secrets.randbits(128)
        outcome = self.outcome(Rolled(seed))
        mixed = len({record.hidden for record in (self.actor, *self.others.values())}) > 1
        if not (secret or mixed):
            return outcome
        masked = self.outcome(Rolled(seed), masked=True) if mixed else outcome

        def kept(record: Record, true: Character, shown: Character) -> Character:
            return true if record.hidden else without_last_roll(shown)

        others = {
            reference: kept(self.others[reference], other, masked.others.get(reference, other))
            for reference, other in outcome.others.items()
        }
        return replace(
            outcome, character=kept(self.actor, outcome.character, masked.character), others=others
        )
