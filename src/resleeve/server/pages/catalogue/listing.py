"""Searching a campaign's catalogue, and what the pages show of an entry."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from resleeve.core.errors import InputError
from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.validation import unknown
from resleeve.formats.catalogue import kind_label
from resleeve.library.facts import facts
from resleeve.library.index import STARTER, Found
from resleeve.library.installed import HOMEBREW
from resleeve.library.summaries import Filters, category_label, price_of
from resleeve.server.pages.page_request import PageRequest
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.catalogues import catalogue_set, kinds_for


def base_url(access: CampaignAccess) -> str:
    return f"/campaigns/{access.campaign.id}/catalogue"


def asked_kind(request: PageRequest, access: CampaignAccess) -> str:
    if (kind := str(request.http.GET.get("kind", ""))) not in kinds_for(access):
        raise InputError(unknown(kind, kinds_for(access)))
    return kind


def source_label(source: str) -> Message:
    return msg(f"catalogue.source.{source}") if source in (STARTER, HOMEBREW) else verbatim(source)


def source_badge(found: Found) -> Message | None:
    """The library that an entry is from, which tells entries of one name apart."""
    return None if found.source == STARTER else source_label(found.source)


def search(
    request: PageRequest, access: CampaignAccess, kind: str | Sequence[str], limit: int | None, **filters: Any
) -> Sequence[Found]:
    """The matches for the request's `q` that suit the campaign's options, unless it asks for `everything`."""
    options = None if request.text("everything") else access.campaign.options
    epoch, extensions = getattr(options, "epoch", None), getattr(options, "extensions", None)
    narrowed = Filters(extensions=extensions, **filters)
    return catalogue_set(access).search(
        access.campaign.ruleset, request.text("q"), kind, epoch, narrowed, limit, language=request.language
    )


class CatalogueItem:
    """An entry as the lists and its dialog show it."""

    def __init__(self, kind: str, entry: Any, ruleset: str) -> None:
        self.kind, self.entry, self.ruleset = kind, entry, ruleset
        self.source = entry.id.partition(":")[0] if ":" in entry.id else STARTER
        self.source_label = source_label(self.source)
        self.kind_label = kind_label(kind)
        self.category = category_label(kind, entry)
        self.price = price_of(entry)
        self.facts = facts(kind, entry, ruleset)
        self.query = urlencode({"kind": kind, "id": entry.id})
