"""Searching a campaign's catalogue, and what the pages show of an entry."""

from collections.abc import Sequence
from dataclasses import dataclass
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
    request: PageRequest, access: CampaignAccess, kind: str | Sequence[str], limit: int, **filters: Any
) -> Sequence[Found]:
    """The matches for the request's `q` that suit the campaign's options, unless it asks for `everything`."""
    options = None if request.text("everything") else access.campaign.options
    epoch, extensions = getattr(options, "epoch", None), getattr(options, "extensions", None)
    narrowed = Filters(extensions=extensions, **filters)
    return catalogue_set(access).search(
        access.campaign.ruleset, request.text("q"), kind, epoch, narrowed, limit, language=request.language
    )


@dataclass(frozen=True)
class CatalogueItem:
    kind: str
    entry: Any
    ruleset: str

    @property
    def source(self) -> str:
        source, colon, _ = self.entry.id.partition(":")
        return str(source) if colon else STARTER

    @property
    def source_label(self) -> Message:
        return source_label(self.source)

    @property
    def query(self) -> str:
        return urlencode({"kind": self.kind, "id": self.entry.id})

    @property
    def kind_label(self) -> Message:
        return kind_label(self.kind)

    @property
    def category(self) -> Message | None:
        return category_label(self.kind, self.entry)

    @property
    def price(self) -> Any:
        return price_of(self.entry)

    @property
    def facts(self) -> list[Message]:
        return facts(self.kind, self.entry, self.ruleset)
