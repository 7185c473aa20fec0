"""Weapons, armour and items as things that change hands."""

from collections.abc import Iterator

from resleeve.core import limits
from resleeve.core.model import Number
from resleeve.rules.common.character import free_id
from resleeve.rules.common.inventory import Thing, no_room
from resleeve.rules.implants.inventory import SPARES, SpareInventory
from resleeve.rules.phasesix.belongings import Belonging, OwnArmour, OwnItem, OwnWeapon
from resleeve.rules.phasesix.character import MOST_ENTRIES, PhaseSixCharacter

PLACES: dict[type[Belonging], str] = {OwnWeapon: "weapons", OwnArmour: "armour", OwnItem: "items"}
"""The character's field for each kind of gear."""


def as_thing(gear: Belonging) -> Thing:
    return Thing(PLACES[type(gear)], gear, gear.count if isinstance(gear, OwnItem) else 1)


def is_natural(gear: object) -> bool:
    """A foe's own attack: a weapon that is always ready, and has no price, weight or catalogue entry."""
    return isinstance(gear, OwnWeapon) and not (gear.preparation or gear.price or gear.weight or gear.source)


def _stacks_with(own: OwnItem, new: OwnItem) -> bool:
    """A stack has at most one item in use."""
    alike = new.replace(id=own.id, source=own.source, stowed=own.stowed, count=own.count, used=own.used)
    return own == alike and not (own.used and new.used) and own.count + new.count <= limits.FIGURE


def _replaced(owner: PhaseSixCharacter, place: str, id: str, new: Belonging | None) -> PhaseSixCharacter:
    entries = (new if entry.id == id else entry for entry in getattr(owner, place))
    return owner.replace(**{place: tuple(entry for entry in entries if entry is not None)})


class PhaseSixInventory(SpareInventory[PhaseSixCharacter]):
    """Whoever gives part of a stack keeps the item that is in use."""

    def things(self, owner: PhaseSixCharacter) -> Iterator[Thing]:
        yield from map(as_thing, owner.gear)
        yield from super().things(owner)

    def loot(self, owner: PhaseSixCharacter, *, fallen: bool) -> Iterator[Thing]:
        return (thing for thing in super().loot(owner, fallen=fallen) if not is_natural(thing.entry))

    def removed(self, owner: PhaseSixCharacter, thing: Thing, quantity: Number) -> PhaseSixCharacter:
        if thing.place == SPARES:
            return super().removed(owner, thing, quantity)
        rest = thing.entry.replace(count=thing.quantity - quantity) if quantity < thing.quantity else None
        return _replaced(owner, thing.place, thing.entry.id, rest)

    def added(
        self, receiver: PhaseSixCharacter, owner: PhaseSixCharacter, thing: Thing, quantity: Number
    ) -> PhaseSixCharacter:
        if thing.place == SPARES:
            return super().added(receiver, owner, thing, quantity)
        new = thing.entry.replace(count=quantity, used=0) if quantity < thing.quantity else thing.entry
        for own in receiver.items if isinstance(new, OwnItem) else ():
            if _stacks_with(own, new):
                merged = own.replace(count=own.count + new.count, used=own.used + new.used)
                return _replaced(receiver, thing.place, own.id, merged)
        if len(owned := getattr(receiver, thing.place)) >= MOST_ENTRIES:
            raise no_room(receiver)
        id = free_id(new.id, (one.id for one in (*receiver.gear, *receiver.implants)))
        return receiver.replace(**{thing.place: (*owned, new.replace(id=id))})
