"""What Eclipse Phase adds to the pages of advice."""

from typing import Any

from resleeve.games.eclipse.advice_pages import forecast
from resleeve.server.pages.advice.advice_pages import AdvicePages, Tool
from resleeve.server.services.access import CampaignAccess


class EclipseAdvicePages(AdvicePages):
    urls = "resleeve.games.eclipse.advice_pages.urls"
    templates = "resleeve.games.eclipse.advice_pages"
    tools = (Tool("morphs", "/morphs", "body"),)

    def overview(self, access: CampaignAccess) -> dict[str, Any] | None:
        return forecast.overview(access) if access.gm else None


ADVICE_PAGES = EclipseAdvicePages()
