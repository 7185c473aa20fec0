"""What the form or the address of a fight's forecast asks for."""

from collections.abc import Mapping
from urllib.parse import urlencode

from resleeve.advice.fight_forecast import FIGHTS
from resleeve.advice.trial_fight import MOST_COMBATANTS
from resleeve.core.lazy import cached_property
from resleeve.core.messages import Message
from resleeve.core.validation import validate
from resleeve.formats.catalogue import KINDS_OF
from resleeve.library.foes import FOES
from resleeve.server.pages.catalogue.listing import search
from resleeve.server.pages.page_request import PageRequest
from resleeve.server.services import foes, saved_encounters
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.foes import Wanted

_SAVED = "saved/"
"""Begins the reference to a saved encounter. One of its kinds of foe adds its number."""


class Picked:
    most = MOST_COMBATANTS

    def __init__(self, request: PageRequest, access: CampaignAccess) -> None:
        data = request.http.POST if request.posted else request.http.GET
        self._request, self._access = request, access
        self.party, self.foes = data.getlist("party"), data.getlist("foes")
        self.counts = dict(zip(data.getlist("foe")[: self.most], data.getlist("count"), strict=False))
        """As typed, by the reference to a foe of the catalogue or of a saved encounter."""
        self.fights = data.get("fights") or str(FIGHTS)
        added = _SAVED + str(data["encounter"]) if "encounter" in data else data.get("add", "")
        if added.startswith(_SAVED):
            self.counts |= {
                id: str(one.count) for id, one in self._groups.items() if id.startswith(f"{added}/")
            }
        elif added:
            self.counts.setdefault(added, "1")

    @cached_property
    def catalogue(self) -> Mapping[str, Message]:
        if FOES not in KINDS_OF[self._access.campaign.ruleset]:
            return {}
        return {one.id: one.label for one in search(self._request, self._access, FOES, None)}

    @cached_property
    def saved(self) -> Mapping[str, saved_encounters.Plan]:
        return {_SAVED + one.id: one.plan for one in saved_encounters.every(self._access) if one.plan.foes}

    @cached_property
    def _groups(self) -> Mapping[str, Wanted]:
        return {f"{id}/{n}": one for id, plan in self.saved.items() for n, one in enumerate(plan.foes)}

    def label(self, id: str) -> Message | str:
        if id in self._groups:
            label: Message = foes.entry_of(self._access, self._groups[id]).label
            return label
        return self.catalogue.get(id, id)

    @property
    def _counted(self) -> dict[str, str]:
        return {id: count for id, count in self.counts.items() if count.strip() not in ("", "0")}

    @property
    def complete(self) -> bool:
        return bool(self.party and (self.foes or self._counted))

    def copies(self) -> list[Wanted]:
        """Raises `InputError`."""
        found = []
        for id, count in self._counted.items():
            group = self._groups.get(id) if id.startswith(_SAVED) else None
            found.append(validate(Wanted, {"foe": group.foe if group else id, "count": count}))
        return found

    @property
    def query(self) -> str:
        rows = {"foe": list(self._counted), "count": list(self._counted.values())}
        return urlencode({"party": self.party, "foes": self.foes, **rows, "fights": self.fights}, doseq=True)
