"""What a phone at the table feels: a sheet's rendering, a first visit and a tap."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.common import Measurement, percentile
from resleeve.formats.characters import to_document
from resleeve.library.starter import ready_characters, starter_entries
from tests.server.pages.devices import Device, launch
from tests.server.running import OWNER, Client, Server, ok, sqlite_statements

_TAP = """async (selector) => {
  const start = performance.now();
  const swapped = new Promise((done) => document.addEventListener("htmx:afterSettle", done, { once: true }));
  document.querySelector(selector).click();
  await swapped;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def with_ten_implants(ruleset: str) -> dict:
    character = next(iter(ready_characters(ruleset).values()))
    entries = starter_entries("implants").implants[::5][:10]
    implants = [entry.copy_as(entry.id, (entry.placements or ({},))[0]) for entry in entries]
    return to_document(character.with_body(character.body().with_implants(implants)))


def rendering(folder: Path) -> Iterator[Measurement]:
    """In this process, so that the queries can be counted."""
    from resleeve.server.config import set_up

    set_up(data=str(folder / "inside"), owner_token=OWNER)
    from django.core.handlers.wsgi import WSGIHandler

    from resleeve.server.store.upgrade import open_database

    open_database()
    django, requests_ms = WSGIHandler(), []

    def timed(*request):
        start = time.perf_counter()
        response = django(*request)
        requests_ms.append((time.perf_counter() - start) * 1000)
        return response

    owner, numbers = Client("http://127.0.0.1", OWNER, httpx.WSGITransport(timed)), count()
    for ruleset in ("phasesix", "eclipse"):
        player = owner.invite(campaign := owner.campaign(ruleset, openness="nothing"))
        character = player.character(campaign, with_ten_implants(ruleset))
        times, queries = [], []
        for _ in range(60):
            ok(player.act(character, "describe", notes=f"New state {next(numbers)}"))
            with sqlite_statements() as statements:
                player.get(f"/characters/{character}").raise_for_status()
            times.append(requests_ms[-1])
            queries.append(len(statements))
        note = "median, from request to compressed page; a new state each time, so no sheet is cached"
        yield Measurement(f"{ruleset} sheet page, 10 implants", statistics.median(times), "ms", note=note)
        yield Measurement(
            f"{ruleset} sheet page, queries", max(queries), "", 6, note="sign-in and log included"
        )


def in_a_browser(folder: Path) -> Iterator[Measurement]:
    with Server(folder / "data") as server, sync_playwright() as playwright:
        chromium = launch(playwright)
        for ruleset in ("phasesix", "eclipse"):
            character = server.owner.character(server.owner.campaign(ruleset), with_ten_implants(ruleset))
            phone = Device(chromium, server.url)
            phone.context.request.get(server.link)
            page = phone.open(f"/characters/{character}").page
            sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
            yield Measurement(
                f"{ruleset} first visit to a sheet", sum(sizes) / 1000, "kB", 200, note="empty cache"
            )
            taps: dict[str, list[float]] = {"a value, to its dialog": [], "Roll, to the result": []}
            for _ in range(30):
                for times, selector in zip(
                    taps.values(), (".tile:has(.chance)", "#dialog [type=submit]"), strict=True
                ):
                    times.append(page.evaluate(_TAP, selector))
                    page.wait_for_timeout(100)
                phone.close()
            for name, times in taps.items():
                note = f"click to paint in Chromium, median; 95th percentile {percentile(times, 0.95):.0f} ms"
                yield Measurement(f"{ruleset} tap on {name}", statistics.median(times), "ms", note=note)


def run() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        yield from rendering(Path(folder))
        yield from in_a_browser(Path(folder))
