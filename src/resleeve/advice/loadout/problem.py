"""A request as it applies to one character and one catalogue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from resleeve.advice.loadout.plan_request import Limit, Wish
from resleeve.core.errors import InputError
from resleeve.core.limits import IMPLANTS
from resleeve.core.messages import LANGUAGES, msg
from resleeve.core.model import Number
from resleeve.core.validation import unknown
from resleeve.rules.implants.body import Body
from resleeve.rules.implants.implant import CatalogueImplant, Design, Rarity
from resleeve.text import say

RARITIES: Sequence[Rarity] = get_args(Rarity)


class Balance(NamedTuple):
    """The lowest and the highest energy balance, however the active implants are switched."""

    lowest: int
    highest: int


def energy_range(implant: Design) -> Balance:
    """What one implant adds to both ends of the balance."""
    if implant.activation == "passive":
        return Balance(-implant.energy, -implant.energy)
    return Balance(min(0, -implant.energy), max(0, -implant.energy))


def switched_draw(implant: Design) -> int:
    """The energy that an active implant draws while it is on."""
    return max(0, implant.energy) if implant.activation == "active" else 0


def balance(implants: Sequence[Design], *, one_at_a_time: bool = False) -> Balance:
    """The range of a body's energy balance. With `one_at_a_time`, only the largest switched draw counts."""
    draws = [switched_draw(implant) for implant in implants]
    spared = sum(draws) - max(draws, default=0) if one_at_a_time else 0
    return Balance(
        sum(energy_range(i).lowest for i in implants) + spared, sum(energy_range(i).highest for i in implants)
    )


def widened(limits: Balance, now: Balance) -> Balance:
    """The narrowest range that holds both."""
    return Balance(min(limits.lowest, now.lowest), max(limits.highest, now.highest))


@dataclass(frozen=True)
class LoadoutProblem:
    """A limit that is None or empty does not apply."""

    body: Body
    catalogue: Sequence[CatalogueImplant]
    budget: Number | None
    max_strain: int | None
    energy: Balance | None
    one_at_a_time: bool
    epoch: str | None
    rarity: Rarity
    must: frozenset[str]
    never: frozenset[str]
    room: int | None
    """How many more implants the body can hold, if the catalogue has more than that."""
    slots: bool = True
    tier: int | None = None

    @staticmethod
    def of(
        request: Wish, body: Body, catalogue: Sequence[CatalogueImplant], funds: Number
    ) -> "LoadoutProblem":
        installed = {name for implant in body.implants for name in (implant.id, implant.source)}
        wanted = _ids(catalogue, [name for name in request.must if name not in installed], "must")
        never = _ids(catalogue, request.never, "never")
        if both := wanted & never:
            raise InputError(msg("advice.invalid.must_and_never", ids=sorted(both))).inside("never")
        room = IMPLANTS - len(body.implants)
        return LoadoutProblem(
            body,
            catalogue,
            budget=funds if request.budget is None else request.budget,
            max_strain=request.max_strain,
            energy=Balance(request.min_energy, request.max_energy),
            one_at_a_time=request.one_at_a_time,
            epoch=request.epoch or body.options.epoch,
            rarity=request.rarity,
            must=wanted - installed,
            never=never,
            room=room if len(catalogue) > room else None,
        )

    @property
    def strain(self) -> int:
        """The strain of the installed implants, as it counts once no region is overloaded."""
        return sum(implant.strain for implant in self.body.implants)

    def offered(self) -> list[CatalogueImplant]:
        """The entries that no limit rules out by themselves."""
        rarities = RARITIES[: RARITIES.index(self.rarity) + 1]
        room = None if self.max_strain is None else self.max_strain - self.strain
        return [
            entry
            for entry in self.catalogue
            if entry.rarity in rarities
            and entry.exists_in(self.epoch)
            and entry.id not in self.never
            and (self.budget is None or entry.price <= self.budget)
            and (room is None or entry.strain <= room)
        ]

    def without(self, *limits: Limit) -> "LoadoutProblem":
        lifted: Mapping[Limit, Mapping[str, object]] = {
            "budget": {"budget": None},
            "strain": {"max_strain": None},
            "energy": {"energy": None},
            "slots": {"slots": False},
            "count": {"room": None},
            "rarity": {"rarity": RARITIES[-1]},
            "epoch": {"epoch": None},
            "must": {"must": frozenset()},
            "never": {"never": frozenset()},
        }
        changes = {name: value for limit in limits for name, value in lifted[limit].items()}
        return replace(self, **changes)  # type: ignore[arg-type]

    def limits(self) -> list[Limit]:
        """The limits that apply."""
        return [limit for limit in get_args(Limit) if self.without(limit) != self]


def _ids(catalogue: Sequence[CatalogueImplant], names: Sequence[str], field: str) -> frozenset[str]:
    """Entries are named by id, or by their name in either language."""
    ids, found = {entry.id for entry in catalogue}, set()
    by_name: dict[str, list[str]] = {}
    for entry in catalogue if names else ():
        for name in _names(entry):
            by_name.setdefault(name, []).append(entry.id)
    for name in names:
        matches = [name] if name in ids else by_name.get(name.casefold(), [])
        if not matches:
            raise InputError(unknown(name, ids)).inside(field)
        if len(matches) > 1 and field == "must":
            raise InputError(msg("library.ambiguous", name=name, ids=matches[:8])).inside(field)
        found.update(matches)
    return frozenset(found)


def _names(entry: CatalogueImplant) -> set[str]:
    names = (entry.id.rpartition(":")[2], *(say(entry.label, language) for language in LANGUAGES))
    return {name.casefold() for name in names}
