"""The `advice_pages` part of a game's plug-in. The defaults serve a game that has none."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from resleeve.core.plugins import plugins
from resleeve.rules.games import game
from resleeve.rules.implants.game_interface import ImplantGame
from resleeve.server.services.access import CampaignAccess


class Tool(NamedTuple):
    """A page of advice for one character."""

    name: str
    """Its words are `place.NAME`, `title.NAME` and `about.NAME` in the wording area `advice_page`."""
    path: str
    """Below `/characters/ID/advice`."""
    icon: str


PLANNER, ODDS = Tool("planner", "", "gear"), Tool("odds", "/odds", "chart")


class AdvicePages:
    urls = ""
    """The name of a module with `urlpatterns`."""
    templates = ""
    """The name of a package with a folder `templates`."""
    tools: Sequence[Tool] = ()

    def overview(self, access: CampaignAccess) -> Mapping[str, Any] | None:
        """The values for the game's template `KEY/advice/overview.html`, which then heads the overview."""
        return None


def advice_pages(ruleset: str) -> AdvicePages:
    return plugins()[ruleset].load("advice_pages") or AdvicePages()


def tools_for(access: CampaignAccess) -> list[Tool]:
    """Every game has the odds, and every game with implants the planner."""
    ruleset = access.campaign.ruleset
    planner = [PLANNER] if isinstance(game(ruleset), ImplantGame) else []
    return [*planner, *advice_pages(ruleset).tools, ODDS]
