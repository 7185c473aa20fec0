"""One open stream, from its request to its end."""

import asyncio
import re
from functools import partial

from django.http import QueryDict

from resleeve.core.errors import InputError
from resleeve.core.limits import NAME
from resleeve.core.messages import msg
from resleeve.server import limits
from resleeve.server.errors import Busy, Unavailable
from resleeve.server.gateway.exchange import Exchange
from resleeve.server.live.feeds import EntryFeed, Feed, PageFeed, stale
from resleeve.server.live.hub import Hub
from resleeve.server.live.subscribers import Subscriber
from resleeve.server.services.access import CampaignAccess, view_of
from resleeve.server.services.authentication import campaign_access
from resleeve.server.services.updates import entries_after
from resleeve.server.web.requests import preferred_language

PATH = re.compile(r"/api/v1/campaigns/(?P<api>[^/]+)/events|/campaigns/(?P<page>[^/]+)/live")
_HEADERS = [
    ("content-type", "text/event-stream; charset=utf-8"),
    ("cache-control", "no-store, no-transform"),
    ("x-content-type-options", "nosniff"),
    ("x-accel-buffering", "no"),
]


async def serve(hub: Hub, exchange: Exchange, route: re.Match[str]) -> None:
    query = QueryDict(exchange.scope["query_string"])
    language = preferred_language(exchange.header("accept-language"), query.get("language"))
    feed = EntryFeed(language) if route["api"] else PageFeed(language, query.get("view", "")[:NAME])
    id = route["api"] or route["page"]
    try:
        access = await hub.database.run(id, lambda: campaign_access(exchange.visitor(), id))
        since = _event_id(exchange.header("last-event-id") or query.get("since", ""), access.campaign.seq)
        subscriber = Subscriber(access, feed)
        if hub.streams_of(subscriber) >= limits.STREAMS_PER_TOKEN:
            raise Busy(msg("server.too_many_streams"))
    except Exception as error:
        await exchange.refuse(error)
        return
    hub.join(subscriber)
    gone = asyncio.ensure_future(exchange.disconnected())
    gone.add_done_callback(lambda _: subscriber.close())
    try:
        await exchange.start(200, _HEADERS)
        await exchange.write(b": connected\n\n")
        while since != access.campaign.seq and not subscriber.closed:
            missed, since = await hub.database.run(id, partial(_missed, feed, access, since))
            await exchange.write(missed)
        # After a gap in the catching up, later events would move the client's position past it.
        while since == access.campaign.seq and (events := await subscriber.next()):
            await exchange.write(events)
    except Unavailable:
        pass  # the client comes back for the rest
    finally:
        hub.leave(subscriber)
        gone.cancel()
    await exchange.write(b"", last=True)


def _event_id(text: str, default: int) -> int:
    if not text:
        return default
    if not re.fullmatch(r"[0-9]{1,18}", text.strip()):
        raise InputError(msg("input.whole_number"), source="Last-Event-ID")
    return int(text)


def _missed(feed: Feed, access: CampaignAccess, since: int) -> tuple[bytes, int]:
    """The next events that a client has missed, and how far they take it."""
    now = access.campaign.seq
    if not isinstance(feed, EntryFeed) or since > now:
        return stale(now), now
    entries = entries_after(access.campaign, since)
    views = filter(None, (view_of(access, entry) for entry in entries))
    return feed.events(views, access), entries[-1].seq if entries else now
