"""The live region that leads to handouts and loot, on a sheet and on the table's page."""

from collections.abc import Sequence

from markupsafe import Markup

from resleeve.server.pages.page_request import PageRequest
from resleeve.server.pages.party.handouts import unread
from resleeve.server.pages.templating import render_macro
from resleeve.server.services import handouts
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.records import CharacterSummary


def party_region(request: PageRequest, access: CampaignAccess, party: Sequence[CharacterSummary]) -> Markup:
    """For a player or a spectator. It is empty until there is something to read or to take."""
    listed = [] if access.gm else handouts.every(access, party)
    new = unread(request, access, listed)
    return render_macro("party/macros.html", "region", request.language, access.campaign, listed, new, [])
