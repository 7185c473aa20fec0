"""Live streams, from a real server."""

import asyncio
import re
from contextlib import ExitStack
from itertools import islice

import psutil

from resleeve.server.gateway.database_threads import DatabaseThreads
from resleeve.server.live.feeds import EntryFeed, event
from resleeve.server.live.hub import Hub
from resleeve.server.live.subscribers import Subscriber, next_events
from resleeve.server.services import authentication
from tests.server.running import events_in, ok


def test_an_action_reaches_the_others_and_a_secret_only_the_gms(live_table):
    table = live_table
    with table.gm.events(table.id) as gm, table.spectator.events(table.id) as spectator:
        npc = table.gm.character(table.id, name="Moriarty", npc=True)
        ok(table.gm.act(npc, "roll_dice"))
        ok(table.gm.act(table.ada, "roll_dice", query={"secret": True}))
        ok(table.gm.api("PUT", f"/campaigns/{table.id}/notes", {"text": "twist"}))
        ok(table.player.act(table.ada, "describe", name="Ada L."))
        assert [one.json["secret"] for one in islice(gm, 5)] == [True] * 4 + [False]
        assert next(spectator).text == "Ada is now called Ada L.."


def test_a_device_that_was_away_gets_each_missed_entry_once_and_in_order(live_table):
    table = live_table
    since = table.player.log(table.id)[0]["seq"]
    many = {"characters": [table.gm.character(table.id) for _ in range(10)], "action": {"do": "roll_dice"}}
    for round in range(25):
        ok(table.gm.api("POST", f"/campaigns/{table.id}/actions", many, secret=round == 0))
    with table.player.events(table.id, since) as events:
        ok(table.player.act(table.ada, "roll_dice"))
        expected = [seq - since for seq in range(since + 1, since + 262) if not 10 < seq - since <= 20]
        assert [one.id - since for one in islice(events, len(expected))] == expected


def test_revoking_ends_a_stream_before_anything_more_is_sent(live_table):
    table = live_table
    with table.player.events(table.id) as revoked, table.other.events(table.id) as kept:
        ok(table.gm.api("DELETE", f"/campaigns/{table.id}/invites/{table.player.link['id']}"))
        ok(table.other.act(table.bob, "roll_dice"))
        assert list(revoked) == []
        assert next(kept).json["do"] == "roll_dice"
        ok(table.gm.api("DELETE", f"/campaigns/{table.id}"))
        assert list(kept) == []


def test_an_open_stream_follows_a_change_of_role(live_table, server):
    table = live_table
    member = ok(table.gm.api("GET", f"/campaigns/{table.id}"))["member"]
    with table.gm.events(table.id) as events:
        ok(server.owner.api("PATCH", f"/campaigns/{table.id}/members/{member}", {"role": "player"}))
        ok(server.owner.act(table.ada, "roll_dice", query={"secret": True}))
        ok(server.owner.act(table.ada, "give_money", amount=1))
        assert [one.json["do"] for one in islice(events, 2)] == ["change", "give_money"]


def test_a_page_is_told_when_it_is_behind_and_then_gets_html(live_table):
    table = live_table
    path = f"/campaigns/{table.id}/live?view=sheet.{table.ada}&language=de&since=1"
    with table.player.events(table.id, path=path) as events:
        behind = next(events)
        ok(table.gm.act(table.ada, "give_money", amount=7))
        pushed = next(events)
    assert (behind.name, pushed.name, pushed.id) == ("stale", "message", behind.id + 1)
    assert "Geld +7" in pushed.data


def test_a_change_pushes_only_the_sections_that_it_alters(live_table):
    table = live_table
    table.player.get(f"/characters/{table.ada}").raise_for_status()
    with table.player.events(table.id, path=f"/campaigns/{table.id}/live?view=sheet.{table.ada}") as events:
        ok(table.gm.act(table.ada, "give_money", amount=7))
        paid = next(events).data
        ok(table.gm.act(table.ada, "change_health", wounds=1))
        wounded = next(events).data
    parts = re.compile(r'(?:id="sheet-|data-section=")(\w+)')
    assert parts.findall(paid) == ["gear", "money"]
    assert parts.findall(wounded) == ["top", "play", "health"]


def test_a_players_table_follows_the_npcs_that_it_lists_and_hears_nothing_of_hidden_ones(live_table):
    table = live_table
    with table.player.events(table.id, path=f"/campaigns/{table.id}/live?view=table") as events:
        npc = table.gm.character(table.id, name="Moriarty", npc=True)
        ok(table.gm.act(table.ada, "roll_dice"))
        assert "data-refetch" not in next(events).data
        for method, path, body in (
            ("PATCH", "", {"hidden": False}),
            ("DELETE", "", None),
            ("POST", "/restore", None),
        ):
            ok(table.gm.api(method, f"/characters/{npc}{path}", body))
            ok(table.gm.act(table.ada, "roll_dice"))
            pushed = ""
            while "data-entry" not in pushed:
                pushed += next(events).data
            assert "data-refetch" in pushed


def test_a_stream_whose_update_fails_is_ended_so_that_its_client_comes_back(table, monkeypatch, caplog):
    def broken(*arguments):
        raise RuntimeError("no events")

    async def listening():
        hub = Hub(DatabaseThreads())
        hub.join(subscriber := Subscriber(access, EntryFeed("en")))
        try:
            return await asyncio.wait_for(subscriber.next(), 30), subscriber.closed
        finally:
            hub.close()

    access = authentication.campaign_access(authentication.by_bearer(table.gm.token, ""), table.id)
    ok(table.gm.act(table.ada, "give_money", amount=7))
    monkeypatch.setattr(EntryFeed, "render", broken)
    assert asyncio.run(listening()) == (b"", True)
    assert "no events" in caplog.text


def test_equal_streams_share_one_rendering_and_no_others_do(table):
    def subscriber(person, language):
        access = authentication.campaign_access(authentication.by_bearer(person.token, ""), table.id)
        return Subscriber(access, EntryFeed(language))

    streams = [(table.gm, "en"), (table.gm, "en"), (table.gm, "de"), (table.player, "en")]
    subscribers = [subscriber(*one) for one in streams]
    ok(table.gm.act(table.ada, "give_money", amount=7, query={"secret": True}))
    first, second, german, players = map(next_events(table.id, subscribers)[0].get, subscribers)
    assert first is second
    assert (b"Geld" in first, b"Geld" in german, players) == (False, True, b"")


def test_a_stream_needs_a_seat_and_a_readable_place(live_table, server):
    stranger = server.owner.invite(server.owner.campaign())
    for path in (f"/api/v1/campaigns/{live_table.id}/events", f"/campaigns/{live_table.id}/live?view=table"):
        assert [one.get(path).status_code for one in (server.client(), stranger)] == [401, 404]
        assert live_table.player.get(path, headers={"Last-Event-ID": "soon"}).status_code == 422
    with live_table.player.events(live_table.id, since=10**9) as events:
        assert next(events).name == "stale"


def test_streams_hold_no_threads(live_table, server):
    process = psutil.Process(server.process.pid)
    before = process.num_threads()
    with ExitStack() as stack:
        streams = [stack.enter_context(live_table.player.events(live_table.id)) for _ in range(60)]
        ok(live_table.player.act(live_table.ada, "roll_dice"))
        assert len({next(stream).id for stream in streams}) == 1
        assert process.num_threads() < before + 6


def test_no_text_can_forge_an_event():
    [only] = events_in(event(3, "a\n\nid: 9\r\rdata: b\r\n").decode().splitlines())
    assert (only.id, only.data) == (3, "a\n\nid: 9\n\ndata: b\n")


def test_a_device_that_stops_reading_is_dropped(table, browser):
    subscriber = Subscriber(browser(table.player.link["url"]).access, None)
    for _ in range(100):
        subscriber.push(bytes(2**20))
    assert subscriber.closed
    assert len(asyncio.run(subscriber.next())) <= 5 * 2**20
