"""The searchable list of what a step has on offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from resleeve.core.hints import Choice
from resleeve.formats.catalogue import kind_label
from resleeve.library.catalogue_set import CatalogueSet
from resleeve.library.index import STARTER, Found
from resleeve.library.summaries import Filters, word_label
from resleeve.rules.implants.implant import TYPES
from resleeve.rules.phasesix.entries.people import LINEAGE, TEMPLATE_CATEGORIES
from resleeve.server.pages.builders.parts import BuilderLine, BuilderStep
from resleeve.server.pages.catalogue.listing import source_label
from resleeve.server.pages.page_request import PageRequest
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.catalogues import catalogue_set
from resleeve.text import sort_key

PAGE = 25
MOST_SHOWN = 300
_MOST_LEFT_OUT = 400
"""How far a list looks past entries that its step does not offer."""
_USUAL_ORDER = (*TEMPLATE_CATEGORIES, *TYPES)


@dataclass
class CataloguePicker:
    request: PageRequest
    access: CampaignAccess
    step: BuilderStep

    @cached_property
    def catalogue_set(self) -> CatalogueSet:
        return catalogue_set(self.access)

    @property
    def kinds(self) -> list[Choice]:
        return [Choice(kind, kind_label(kind)) for kind in self.step.pickers]

    @property
    def kind(self) -> str:
        asked = self.request.text("kind")
        return asked if asked in self.step.pickers else next(iter(self.step.pickers))

    @property
    def categories(self) -> list[Choice]:
        def order(choice: Choice) -> tuple[int, tuple[int, ...]]:
            usual = choice.value in _USUAL_ORDER and self.kind in ("templates", "implants")
            place = _USUAL_ORDER.index(choice.value) if usual else len(_USUAL_ORDER)
            return place, sort_key(choice.label, self.request.language)

        found = (one for one in self.catalogue_set.categories(self.kind) if one != LINEAGE)
        return sorted((Choice(one, word_label(one)) for one in found), key=order)

    @property
    def most(self) -> int:
        """The length of the list. It grows with each "Show more", and stays so while the page is open."""
        shown = self.request.number("most") or PAGE
        return min(MOST_SHOWN, shown + PAGE * bool(self.request.text("more")))

    @cached_property
    def _found(self) -> list[BuilderLine]:
        request, campaign = self.request, self.access.campaign
        filters = Filters(
            category=request.text("category") or None,
            extensions=getattr(campaign.options, "extensions", None),
        )
        found = self.catalogue_set.search(
            campaign.ruleset,
            request.text("q"),
            self.kind,
            getattr(campaign.options, "epoch", None),
            filters,
            self.most + _MOST_LEFT_OUT,
            language=request.language,
        )
        return list(islice(filter(None, map(self._line, found)), self.most + 1))

    def _line(self, found: Found) -> BuilderLine | None:
        line = self.step.pickers[self.kind](found.entry)
        return line._replace(source=source_label(found.source)) if line and found.source != STARTER else line

    @property
    def lines(self) -> Sequence[BuilderLine]:
        return self._found[: self.most]

    @property
    def cut_short(self) -> bool:
        return len(self._found) > self.most

    @property
    def can_grow(self) -> bool:
        return self.most < MOST_SHOWN
