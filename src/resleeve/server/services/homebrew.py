"""The GM's own catalogue entries, both the shared and the secret ones."""

import json
import zlib
from operator import methodcaller
from typing import Any, NamedTuple

from resleeve.core.errors import Refused
from resleeve.core.messages import Message, msg
from resleeve.formats.catalogue import Catalogue
from resleeve.rules.common.character import free_id
from resleeve.server.errors import Conflict, not_found
from resleeve.server.services import catalogues
from resleeve.server.services.access import CampaignAccess, Visitor, require_gm
from resleeve.server.services.authentication import campaign_access
from resleeve.server.services.journal import writing

MOST_ENTRIES = 5_000


class HomebrewEntry(NamedTuple):
    kind: str
    entry: Any
    secret: bool

    @property
    def catalogue_id(self) -> str:
        """Its id among all of the campaign's catalogues."""
        return f"{catalogues.HOMEBREW}:{self.entry.id}"

    @property
    def revision(self) -> int:
        return zlib.crc32(json.dumps([self.entry.to_data(), self.secret]).encode())


def author(visitor: Visitor, campaign_id: str) -> CampaignAccess:
    """The access of someone who may write homebrew."""
    require_gm(access := campaign_access(visitor, campaign_id))
    return access


def entries(access: CampaignAccess) -> list[HomebrewEntry]:
    return [
        HomebrewEntry(kind, entry, secret)
        for secret in (False, True)
        for kind, entry in catalogues.homebrew(access, shared=not secret)
    ]


def get(access: CampaignAccess, kind: str, catalogue_id: str) -> HomebrewEntry:
    for one in entries(access):
        if (one.kind, one.catalogue_id) == (kind, catalogue_id):
            return one
    raise not_found()


def add(access: CampaignAccess, new: Catalogue, *, secret: bool, told: Message) -> None:
    """Stores all of them or none. An entry takes the place of one with its id, secret or not."""
    ids = {(kind, entry.id) for kind, entry in new}
    with writing(access):
        old = {(one.kind, one.entry.id): one.secret for one in entries(access)}
        if len(ids | old.keys()) > MOST_ENTRIES:
            raise Refused(msg("catalogue.too_many", limit=MOST_ENTRIES))
        if any(old.get(key, secret) != secret for key in ids):
            others = catalogues.homebrew(access, shared=secret)
            left = Catalogue.gather(pair for pair in others if (pair[0], pair[1].id) not in ids)
            catalogues.change_homebrew(access, lambda _: left, shared=secret)
        catalogues.change_homebrew(access, lambda mine: mine.updated(new), shared=not secret, told=told)


def save(access: CampaignAccess, new: HomebrewEntry, replacing: str, base_revision: int | None) -> Message:
    """Stores one entry, in place of the one whose catalogue id is `replacing`. Returns the log's line."""
    kind, entry, secret = new
    with writing(access):
        old = get(access, kind, replacing) if replacing else None
        if old and old.revision != base_revision:
            raise Conflict(msg("server.conflict_whole", name=entry.label))
        entry = entry.replace(id=old.entry.id if old else _new_id(access, kind, entry))
        told = msg("catalogue.saved", name=entry.label)
        add(access, Catalogue.gather([(kind, entry)]), secret=secret, told=told)
    return told


def _new_id(access: CampaignAccess, kind: str, entry: Any) -> str:
    """An equal entry keeps its id, so the same form sent twice makes one entry."""
    others = [one.entry for one in entries(access) if one.kind == kind]
    twin = next((other for other in others if other == entry.replace(id=other.id)), None)
    return str(twin.id) if twin else free_id(entry.id, (other.id for other in others))


def remove(access: CampaignAccess, kind: str, catalogue_id: str, told: Message) -> None:
    """Removes one entry, or without an id all of a kind."""
    with writing(access):
        gone = [one for one in entries(access) if one.kind == kind and catalogue_id in ("", one.catalogue_id)]
        for secret in (False, True):
            if ids := [one.entry.id for one in gone if one.secret == secret]:
                without = methodcaller("without", kind, *ids)
                catalogues.change_homebrew(access, without, shared=not secret, told=told)
