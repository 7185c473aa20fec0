"""The replies that the dialogs for foes and for saved encounters share."""

from collections.abc import Sequence

from django.http import HttpResponse

from resleeve.core.errors import InputError, Refused
from resleeve.core.messages import Message, msg
from resleeve.server.pages.page_request import PageRequest
from resleeve.server.services import foes
from resleeve.server.services.access import CampaignAccess
from resleeve.server.services.records import Record
from resleeve.server.services.saved_encounters import SavedEncounter


def reason(error: InputError | Refused) -> Message:
    """Without the names of the API's fields, which these forms do not show."""
    if isinstance(error, Refused):
        return error.message
    causes = [
        one.describe() if one.path[:1] == ("text",) and one.path[1:] else one.cause for one in error.problems
    ]
    if error.problems[0].path[-1:] in (("count",), ("name",)):
        label = msg(f"foes.field.{error.problems[0].path[-1]}")
        return msg("input.at", places=[label], cause=causes[0])
    return msg("input.problems", problems=causes)


def done(
    request: PageRequest, access: CampaignAccess, made: Sequence[Record], *, fight: bool
) -> HttpResponse:
    """Closes the dialog, or leads to the fight that the foes have joined."""
    screen = f"/campaigns/{access.campaign.id}/fight"
    if fight and request.sending_page != screen:
        return request.redirect(screen)
    return request.close_dialog(toast=msg("foes.added", names=[one.label for one in made], count=len(made)))


def labels(access: CampaignAccess, saved: SavedEncounter) -> list[Message]:
    return [foes.entry_of(access, group).label for group in saved.plan.foes]


def saved_dialog(
    request: PageRequest, access: CampaignAccess, saved: SavedEncounter, problem: Message | None = None
) -> HttpResponse:
    """The form for one saved encounter."""
    groups = list(zip(labels(access, saved), saved.plan.foes, strict=True))
    base = f"/campaigns/{access.campaign.id}"
    return request.fragment("foes/encounter.html", base=base, saved=saved, groups=groups, problem=problem)
