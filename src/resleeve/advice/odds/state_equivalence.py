"""Lets bodies count as equal if they differ only in which of a script's new implants went in.

Of an implant that no other step names, later steps read nothing but its share in a few sums. So thirty
operations lead to a few hundred different bodies, not to a thousand million.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from resleeve.rules.common.action import Action
from resleeve.rules.implants.implant import Implant
from resleeve.rules.implants.surgery import Install

_SUMMED = {"strain", "energy", "slots", "adds_slots", "effects", "activation", "state"}
_UNREAD = {"id", "name", "rules", "translations", "type", "price", "rarity", "epochs", "source"}
_UNREAD |= {"charges", "max_charges"}


class StateEquivalence:
    def __init__(self, script: Sequence[Action[Any]], owned: Iterable[Implant]) -> None:
        self._shares: dict[str, Counter[Hashable]] = {}
        new = [a.implant for a in script if isinstance(a, Install) and isinstance(a.implant, Implant)]
        if len(new) > 3 and not any("each_implant" in action.reads for action in script):
            mentions = Counter(implant.id for implant in (*owned, *new))
            mentions.update(name for action in script for name in _named(action))
            self._shares = {i.id: _share(i) for i in new if mentions[i.id] == 1 and _is_plain(i)}

    def __bool__(self) -> bool:
        return bool(self._shares)

    def split(self, implants: Sequence[Implant]) -> tuple[tuple[Implant, ...], Hashable]:
        """The implants that count one by one, and the sums over the others."""
        sums: Counter[Hashable] = Counter()
        for implant in implants:
            sums.update(self._shares.get(implant.id))
        single = tuple(implant for implant in implants if implant.id not in self._shares)
        return single, frozenset(item for item in sums.items() if item[1])

    def share(self, implant: Implant) -> Mapping[Hashable, int]:
        """What a new implant adds to the figures by which bodies are told apart."""
        return self._shares.get(implant.id) or {implant.id: 1}


def _named(action: Action[Any]) -> Iterator[str]:
    for value in vars(action).values():
        yield from (one for one in (value if isinstance(value, tuple) else (value,)) if isinstance(one, str))


def _is_plain(implant: Implant) -> bool:
    return implant.state == implant.at_rest().state and implant.to_data().keys() <= _SUMMED | _UNREAD


def _share(implant: Implant) -> Counter[Hashable]:
    share: Counter[Hashable] = Counter({implant.state: 1, "strain": implant.strain})
    share.update({("slots", region): count for region, count in implant.slots.items()})
    share.update({("adds_slots", region): count for region, count in implant.adds_slots.items()})
    if implant.running:
        share.update({"energy": implant.energy} | {f"effect.{key}": n for key, n in implant.effects.items()})
    return share
