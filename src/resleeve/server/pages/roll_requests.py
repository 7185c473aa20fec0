"""The live regions of roll requests: the row on each phone, and the answers for the GM."""

from collections.abc import Sequence

from markupsafe import Markup

from resleeve.server.pages.templating import render_macro
from resleeve.server.services import roll_requests
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.records import Record
from resleeve.text import action_title

_MACROS = "macros/roll_requests.html"


def waiting_region(access: CampaignAccess, records: Sequence[Record], language: str) -> Markup:
    """The live region with a row for each roll that is asked of these characters."""
    rows = [(one, answer) for one in roll_requests.listed(access, records) for answer in one.awaited]
    return render_macro(_MACROS, "waiting", language, access.campaign, rows, len(records) > 1)


def asking_region(access: CampaignAccess, party: Sequence[Record], language: str) -> Markup:
    """The GM's live region: the buttons that ask for a roll, and the answers."""
    kinds = roll_requests.askable(access.campaign) if access.gm and party else []
    buttons = [(action_title(kind), {"do": kind.do}) for kind in kinds]
    requests = roll_requests.listed(access, party) if kinds else []
    return render_macro(_MACROS, "asking", language, access.campaign, buttons, requests)
