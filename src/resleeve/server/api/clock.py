"""A campaign's clock."""

from django.http import HttpRequest
from typing_extensions import TypedDict

from resleeve.rules.clock import Clock
from resleeve.rules.time_passing import Passing, Start
from resleeve.server.api.parameters import CampaignArg, CampaignAsGM, Key, RawJson
from resleeve.server.api.routing import Routes
from resleeve.server.services import clock
from resleeve.server.web.requests import language_of
from resleeve.text import say

router = Routes()


class ClockData(TypedDict):
    minutes: int
    seconds: int
    start: str | None
    date: str | None
    text: str


def _data(request: HttpRequest, now: Clock) -> ClockData:
    return {
        "minutes": now.minutes,
        "seconds": now.seconds,
        "start": now.to_data().get("start"),
        "date": now.date,
        "text": say(now.label, language_of(request)),
    }


@router.get("/campaigns/{id}/clock")
def read_clock(request: HttpRequest, access: CampaignArg) -> ClockData:
    """The time since the campaign began, in whole minutes and in seconds, and the date that it is now."""
    return _data(request, access.campaign.state.clock)


@router.post("/campaigns/{id}/clock")
def pass_time(request: HttpRequest, access: CampaignAsGM, body: RawJson[Passing], key: Key) -> ClockData:
    """Let time pass. Every character's effects age by it. For GMs."""
    return _data(request, clock.pass_time(access, body, key=key).state.clock)


@router.patch("/campaigns/{id}/clock")
def set_start_date(request: HttpRequest, access: CampaignAsGM, body: RawJson[Start], key: Key) -> ClockData:
    """Pick the date on which the campaign began. For GMs."""
    return _data(request, clock.set_start(access, body, key=key).state.clock)
