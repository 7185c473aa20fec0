"""Computes what a set of implants does to one body: slots, strain and energy (B2–B8)."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from resleeve.core.errors import Invalid, Refused
from resleeve.core.lazy import cached_property
from resleeve.core.messages import Message, msg
from resleeve.core.model import EMPTY, Number, half
from resleeve.core.validation import nearest
from resleeve.core.values import ZERO, Term, Value
from resleeve.rules.common.character import check_unique
from resleeve.rules.common.sheet import Figure
from resleeve.rules.implants.implant import Design, Implant, Region
from resleeve.rules.implants.options import ImplantOptions

HUMAN_SLOTS: Mapping[Region, int] = {"head": 3, "torso": 5, "arms": 3, "legs": 3}
SIDES: Mapping[Region, tuple[Region, Region]] = {
    "arms": ("left_arm", "right_arm"),
    "legs": ("left_leg", "right_leg"),
}
_PAIR_OF: Mapping[Region, Region] = {side: pair for pair, sides in SIDES.items() for side in sides}
TIER_LIMITS = (5, 10, 15)
DISCHARGE_FROM = 10


def strain_tier(strain: int) -> int:
    return sum(strain > limit for limit in TIER_LIMITS)


def counted_in(region: Region, limbs: str) -> tuple[Region, ...]:
    """The regions that `region` stands for under the `limbs` option: one pooled pair, or both sides (B3)."""
    return (_PAIR_OF.get(region, region),) if limbs == "pooled" else SIDES.get(region, (region,))


def hosted_regions(design: Design, slots: Mapping[Region, int], limbs: str) -> frozenset[Region]:
    """The regions in which this implant, in these slots, makes other implants need no slots."""
    return frozenset(counted_in(region, limbs)[0] for region in slots if design.hosts)


def slots_taken(
    design: Design, slots: Mapping[Region, int], limbs: str, hosted: Collection[Region] = ()
) -> dict[Region, int]:
    """The slots that an implant takes in each region. In `hosted` regions only a hosting implant does."""
    taken: dict[Region, int] = {}
    for named, count in slots.items():
        # A limb without a side can only be left from before the option was changed.
        region = counted_in(named, limbs)[0]
        if design.hosts or region not in hosted:
            taken[region] = taken.get(region, 0) + count
    return taken


def region_label(region: str) -> Message:
    return msg(f"implants.choice.{region}")


class SlotUse(NamedTuple):
    """The slots that are used and that exist in one region of a body."""

    used: Value
    capacity: Value

    @property
    def free(self) -> int:
        return int(self.capacity.total) - int(self.used.total)


@dataclass(frozen=True)
class Body:
    """The implants of a Phase Six character or of a morph, and the values that follow from them."""

    implants: tuple[Implant, ...]
    options: ImplantOptions
    pending_failures: int = 0
    slots: Mapping[Region, int] = EMPTY
    """The slots of each region, where they differ from a human's."""
    overrides: Mapping[str, Number] = EMPTY

    def with_implants(self, implants: Iterable[Implant]) -> "Body":
        """A copy with these implants. It has no more pending failures than implants that can fail."""
        body = replace(self, implants=tuple(implants))
        if self.pending_failures and self.pending_failures > len(body.can_fail):
            return replace(body, pending_failures=len(body.can_fail))
        return body

    def with_implant(self, implant: Implant) -> "Body":
        """A copy in which this implant replaces the one with the same id."""
        return self.with_implants(implant if old.id == implant.id else old for old in self.implants)

    def get(self, id: str) -> Implant:
        """The installed implant with this id. Raises `Refused`."""
        for implant in self.implants:
            if implant.id == id:
                return implant
        if match := nearest(id, (implant.id for implant in self.implants)):
            raise Refused(msg("implants.refused.not_installed_near", id=id, nearest=match))
        raise Refused(msg("implants.refused.not_installed", id=id))

    def _own_slots(self) -> Mapping[Region, int]:
        limbs = self.options.limbs
        stated: dict[Region, int] = {}
        for region, count in self.slots.items():
            for part in counted_in(region, limbs):
                stated[part] = stated.get(part, 0) + count
        human = {part: count for region, count in HUMAN_SLOTS.items() for part in counted_in(region, limbs)}
        return human | stated

    @cached_property
    def hosted(self) -> frozenset[Region]:
        """The regions in which implants need no slots, since another implant hosts them."""
        limbs = self.options.limbs
        return frozenset(r for i in self.implants if i.hosts for r in hosted_regions(i, i.slots, limbs))

    @property
    def running(self) -> Iterator[Implant]:
        return (implant for implant in self.implants if implant.running)

    @cached_property
    def regions(self) -> Mapping[Region, SlotUse]:
        limbs = self.options.limbs
        capacity = {region: Value.of(count) for region, count in self._own_slots().items()}
        used = dict.fromkeys(capacity, ZERO)
        for implant in self.implants:
            for region, count in slots_taken(implant, implant.slots, limbs, self.hosted).items():
                used[region] = used[region].plus(count, implant.label)
            for region, count in implant.adds_slots.items():
                for part in counted_in(region, limbs):
                    capacity[part] = capacity[part].plus(count, implant.label)
        return {
            region: SlotUse(used[region], slots.overridden(self.overrides, f"slots.{region}"))
            for region, slots in capacity.items()
        }

    @cached_property
    def overloaded(self) -> tuple[Region, ...]:
        return tuple(sorted(region for region, slots in self.regions.items() if slots.free < 0))

    @cached_property
    def strain(self) -> Value:
        strain = Value.sum((implant.strain, implant.label) for implant in self.implants)
        if self.overloaded:
            regions = [region_label(region) for region in self.overloaded]
            strain = strain.plus(strain.total, msg("implants.doubled", regions=regions))
        return strain.overridden(self.overrides, "strain")

    @cached_property
    def tier(self) -> Value:
        passed = TIER_LIMITS[: strain_tier(int(self.strain))]
        tier = Value.sum((1, msg("implants.strain_above", limit=limit)) for limit in passed)
        return tier.overridden(self.overrides, "strain_tier")

    @cached_property
    def energy(self) -> Value:
        """The balance: feed minus draw over the running implants."""
        balance = Value.sum((-implant.energy, implant.label) for implant in self.running)
        return balance.overridden(self.overrides, "energy")

    @property
    def passive_energy(self) -> int:
        return -sum(implant.energy for implant in self.implants if implant.activation == "passive")

    def _half_strain(self, key: str) -> Value:
        amount = Value.of(half(int(self.strain)), msg("implants.half_of", strain=self.strain.total))
        return amount.overridden(self.overrides, key)

    @cached_property
    def heal_penalty(self) -> Value:
        return self._half_strain("heal_penalty")

    @cached_property
    def magic_penalty(self) -> Value:
        return self._half_strain("magic_penalty")

    @cached_property
    def effects(self) -> Mapping[str, list[Term]]:
        """What the running implants add, by the key of the figure."""
        effects: dict[str, list[Term]] = {}
        for implant in self.running:
            for key, amount in implant.effects.items():
                effects.setdefault(key, []).append(Term(amount, implant.label))
        return effects

    @property
    def can_fail(self) -> tuple[Implant, ...]:
        """The implants from which the player picks after a deficit roll (B10)."""
        states = ("running", "idle") if self.options.failure_pick == "any" else ("running",)
        return tuple(implant for implant in self.implants if implant.state in states)

    def values(self) -> dict[str, Figure]:
        """The body's part of `Sheet.values`."""
        values = {
            "strain": self.strain,
            "strain_tier": self.tier,
            "energy": self.energy,
            "heal_penalty": self.heal_penalty,
            "magic_penalty": self.magic_penalty,
        }
        return {key: Figure(msg(f"implants.{key}"), value) for key, value in values.items()} | {
            f"slots.{region}": Figure(msg("implants.slots_in", region=region_label(region)), slots.capacity)
            for region, slots in self.regions.items()
        }

    def figures(self) -> dict[str, Any]:
        """The body's part of `Sheet.figures`."""
        return {
            "strain": self.strain.total,
            "strain_tier": self.tier.total,
            "energy": self.energy.total,
            "overloaded": list(self.overloaded),
            "heal_penalty": self.heal_penalty.total,
            "magic_penalty": self.magic_penalty.total,
            "pending_failures": self.pending_failures,
            "implants": {i.id: {"state": i.state, "charges": i.charges} for i in self.implants},
            "slots": {
                r: {"used": x.used.total, "capacity": x.capacity.total} for r, x in self.regions.items()
            },
        }

    def warnings(self) -> Iterator[Message]:
        if self.overloaded:
            yield msg("implants.warning.overloaded", regions=[region_label(r) for r in self.overloaded])
        if self.energy.total < 0:
            yield msg("implants.warning.deficit", missing=-self.energy.total)
        for implant in self.implants:
            if not implant.exists_in(self.options.epoch):
                yield msg("implants.warning.epoch", implant=implant.label)

    def check(self, *path: str | int) -> None:
        """Validates the `implants` and `pending_failures` of the model at `path`. Raises `Invalid`."""
        try:
            check_unique((implant.id for implant in self.implants), "implants")
            for index, implant in enumerate(self.implants):
                if problem := self.side_missing(implant):
                    raise Invalid(problem, "implants", index, "slots")
            if self.pending_failures > len(self.can_fail):
                raise Invalid(msg("input.at_most", limit=len(self.can_fail)), "pending_failures")
        except Invalid as error:
            raise Invalid(error.cause, *path, *error.path) from None

    def side_missing(self, implant: Implant) -> Message | None:
        """The error for an implant in `arms` or `legs` in a campaign that counts each limb apart."""
        for region in implant.slots if self.options.limbs == "separate" else ():
            if region in SIDES:
                return msg("implants.invalid.side", implant=implant.label, sides=SIDES[region])
        return None


def discharge_balance(before: Body, after: Body) -> int | None:
    """The surplus that an activation has to resist, if it is large enough to discharge (B9)."""
    balance = int((after if after.options.surplus_read == "after" else before).energy)
    return balance if balance >= DISCHARGE_FROM else None
