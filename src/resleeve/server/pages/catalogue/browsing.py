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
from resleeve.server.services.catalogues import kinds_for, libraries, shelf
from resleeve.server.services.characters import cards
from resleeve.text import action_title, sort_key

PAGE = 30
MOST_SHOWN = 3_000
_MOST_CATEGORIES = 40


@view("GET")
def page(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    sources = (STARTER, HOMEBREW, *(library.name for library in libraries()))
    return visit.page(
        "catalogue/page.html",
        seat,
        live="campaign",
        kinds=[Choice(kind, kind_label(kind)) for kind in kinds_for(seat)],
        sources=[Choice(source, source_label(source)) for source in sources],
        rarities=[Choice(rarity, word_label(rarity)) for rarity in get_args(Rarity)],
        **_results(visit, seat),
    )


@view("GET")
def found(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    template = "catalogue/rows.html" if visit.number("skip") else "catalogue/found.html"
    return visit.part(template, seat=seat, **_results(visit, seat))


def _results(visit: PageRequest, seat: CampaignAccess) -> dict[str, Any]:
    campaign, available, everything = seat.campaign, shelf(seat), bool(visit.text("everything"))
    kind = asked_kind(visit, seat) if visit.text("kind") else None
    categories = available.categories(kind) if kind else []
    filters = Filters(
        category=visit.text("category") if visit.text("category") in categories else None,
        rarity=visit.text("rarity") or None,
        max_price=_price(visit),
        source=visit.text("source") or None,
        extensions=None if everything else getattr(campaign.options, "extensions", None),
    )
    epoch = None if everything else getattr(campaign.options, "epoch", None)
    skip = min(visit.number("skip") or 0, MOST_SHOWN)
    matches = available.search(
        campaign.ruleset,
        visit.text("q"),
        kind or kinds_for(seat),
        epoch,
        filters,
        skip + PAGE + 1,
        language=visit.language,
    )
    further = visit.request.GET.copy()
    further["skip"] = str(skip + PAGE)
    choices = [Choice(category, word_label(category)) for category in categories]
    return {
        "base": base_url(seat),
        "asked": visit.request.GET,
        "categories": sorted(choices, key=lambda one: sort_key(one.label, visit.language))
        if 1 < len(choices) <= _MOST_CATEGORIES
        else [],
        "listed": [
            CatalogueItem(one.kind, one.glance, campaign.ruleset) for one in matches[skip : skip + PAGE]
        ],
        "further": further.urlencode() if len(matches) > skip + PAGE and skip < MOST_SHOWN else "",
    }


def _price(visit: PageRequest) -> float | None:
    """Half typed, it narrows nothing yet."""
    try:
        return float(read_number(visit.text("price"), "price", visit.language))
    except InputError:
        return None


@view("GET")
def entry(visit: PageRequest, campaign_id: str) -> HttpResponse:
    seat = visit.seat(campaign_id)
    kind = asked_kind(visit, seat)
    one = CatalogueItem(kind, shelf(seat).get(kind, visit.text("id")), seat.campaign.ruleset)
    ways = list(_ways_to_take(seat, one))
    takers = [
        (card, [(title, action_url(card.id, action)) for title, action in ways])
        for card in (cards(seat) if ways else ())
        if controls(seat, card)
    ]
    return visit.part(
        "catalogue/entry.html",
        seat=seat,
        base=base_url(seat),
        one=one,
        texts=texts(one.entry),
        limits=[
            word_label(word) for field in ("epochs", "extensions") for word in getattr(one.entry, field, ())
        ],
        takers=takers,
        public=SOURCES.get(one.source),
        editable=seat.gm and kind in EDITORS,
    )


def _ways_to_take(seat: CampaignAccess, one: CatalogueItem) -> Iterator[tuple[Message, dict[str, Any]]]:
    """Each action that takes an entry of this kind."""
    for action in game(seat.campaign.ruleset).actions.values():
        for name, info in action.model_fields.items() if seat.gm or not action.gm_only else ():
            if (mark := hint(info, FromCatalogue)) and mark.kind == one.kind and info.is_required():
                yield action_title(action), {"do": action.do, name: one.entry.id}
