"""Searching the catalogue, and taking an entry for a character."""

from collections.abc import Iterator
from typing import Any, get_args

from django.http import HttpResponse

from resleeve.core.errors import InputError
from resleeve.core.hints import Choice, FromCatalogue, hint
from resleeve.core.messages import Message
from resleeve.formats.catalogue import kind_label
from resleeve.library.facts import texts
from resleeve.library.index import STARTER
from resleeve.library.installed import HOMEBREW
from resleeve.library.sources import SOURCES
from resleeve.library.summaries import Filters, word_label
from resleeve.rules.games import game
from resleeve.rules.implants.implant import Rarity
from resleeve.server.pages.catalogue.editors import EDITORS
from resleeve.server.pages.catalogue.listing import CatalogueItem, asked_kind, base_url, source_label
from resleeve.server.pages.forms.controls import read_number
from resleeve.server.pages.page_request import PageRequest, view
from resleeve.server.pages.templating import action_url
from resleeve.server.services.access import CampaignAccess, controls
from resleeve.server.services.catalogues import catalogue_set, kinds_for, libraries
from resleeve.server.services.characters import cards
from resleeve.text import action_title, sort_key

PAGE = 30
MOST_SHOWN = 3_000
_MOST_CATEGORIES = 40


@view("GET")
def page(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    sources = (STARTER, HOMEBREW, *(library.name for library in libraries()))
    return request.page(
        "catalogue/page.html",
        access,
        live="campaign",
        kinds=[Choice(kind, kind_label(kind)) for kind in kinds_for(access)],
        sources=[Choice(source, source_label(source)) for source in sources],
        rarities=[Choice(rarity, word_label(rarity)) for rarity in get_args(Rarity)],
        **_results(request, access),
    )


@view("GET")
def found(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    template = "catalogue/rows.html" if request.number("skip") else "catalogue/found.html"
    return request.part(template, access=access, **_results(request, access))


def _results(request: PageRequest, access: CampaignAccess) -> dict[str, Any]:
    campaign, available, everything = access.campaign, catalogue_set(access), bool(request.text("everything"))
    kind = asked_kind(request, access) if request.text("kind") else None
    categories = available.categories(kind) if kind else []
    filters = Filters(
        category=request.text("category") if request.text("category") in categories else None,
        rarity=request.text("rarity") or None,
        max_price=_price(request),
        source=request.text("source") or None,
        extensions=None if everything else getattr(campaign.options, "extensions", None),
    )
    epoch = None if everything else getattr(campaign.options, "epoch", None)
    skip = min(request.number("skip") or 0, MOST_SHOWN)
    matches = available.search(
        campaign.ruleset,
        request.text("q"),
        kind or kinds_for(access),
        epoch,
        filters,
        skip + PAGE + 1,
        language=request.language,
    )
    further = request.http.GET.copy()
    further["skip"] = str(skip + PAGE)
    choices = [Choice(category, word_label(category)) for category in categories]
    return {
        "base": base_url(access),
        "asked": request.http.GET,
        "categories": sorted(choices, key=lambda one: sort_key(one.label, request.language))
        if 1 < len(choices) <= _MOST_CATEGORIES
        else [],
        "listed": [
            CatalogueItem(one.kind, one.glance, campaign.ruleset) for one in matches[skip : skip + PAGE]
        ],
        "further": further.urlencode() if len(matches) > skip + PAGE and skip < MOST_SHOWN else "",
    }


def _price(request: PageRequest) -> float | None:
    """Half typed, it narrows nothing yet."""
    try:
        return float(read_number(request.text("price"), "price", request.language))
    except InputError:
        return None


@view("GET")
def entry(request: PageRequest, campaign_id: str) -> HttpResponse:
    access = request.access(campaign_id)
    kind = asked_kind(request, access)
    one = CatalogueItem(kind, catalogue_set(access).get(kind, request.text("id")), access.campaign.ruleset)
    ways = list(_ways_to_take(access, one))
    takers = [
        (card, [(title, action_url(card.id, action)) for title, action in ways])
        for card in (cards(access) if ways else ())
        if controls(access, card)
    ]
    return request.part(
        "catalogue/entry.html",
        access=access,
        base=base_url(access),
        one=one,
        texts=texts(one.entry),
        limits=[
            word_label(word) for field in ("epochs", "extensions") for word in getattr(one.entry, field, ())
        ],
        takers=takers,
        public=SOURCES.get(one.source),
        editable=access.gm and kind in EDITORS,
    )


def _ways_to_take(access: CampaignAccess, one: CatalogueItem) -> Iterator[tuple[Message, dict[str, Any]]]:
    """Each action that takes an entry of this kind."""
    for action in game(access.campaign.ruleset).actions.values():
        for name, info in action.model_fields.items() if access.gm or not action.gm_only else ():
            if (mark := hint(info, FromCatalogue)) and mark.kind == one.kind and info.is_required():
                yield action_title(action), {"do": action.do, name: one.entry.id}
