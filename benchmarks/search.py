"""Searching a library of the size of the whole GCS master library."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.common import Measurement, median_ms, shared_data
from resleeve.library.catalogue_set import CatalogueSet
from resleeve.library.facts import facts
from resleeve.library.index import Library
from resleeve.library.installed import Installed
from resleeve.library.reading import read_path
from resleeve.library.starter import starter_catalogue
from resleeve.library.summaries import Filters

ENTRIES = 60_000
SEARCHES: dict[str, dict[str, Any]] = {
    "nothing typed": {},
    "one letter": {"text": "e"},
    "a common word": {"text": "the"},
    "a rare word": {"text": "laser"},
    "three words": {"text": "heavy laser pistol"},
    "no match": {"text": "zzzz"},
    "German": {"text": "Gassenwissen", "language": "de"},
    "morphs": {"kind": "morphs"},
    "gear by price": {"kind": "equipment", "text": "armor", "filters": Filters(max_price=500)},
}


def _copies(sample: list[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    for number in count():
        for kind, entry in sample:
            yield kind, entry.replace(id=f"{entry.id}-{number}", name=f"{entry.name[:190]} {number}")


def _page(installed: Installed, search: dict[str, Any]) -> None:
    """What a request does: a new shelf, 30 results, and each one unpacked and described."""
    for found in CatalogueSet(libraries=installed.all()).search("eclipse", limit=30, **search):
        facts(found.kind, found.glance, "eclipse")


def run() -> Iterator[Measurement]:
    data = shared_data()
    sample = list(read_path(data / "gcs").catalogue if data else starter_catalogue("eclipse"))
    method = (
        f"{ENTRIES:,} entries: copies of the {len(sample):,} in the {'GCS sample' if data else 'starter set'}"
    )
    with tempfile.TemporaryDirectory() as folder:
        installed = Installed(Path(folder))
        installed.put(Library.of("gcs", islice(_copies(sample), ENTRIES)))
        times = {name: median_ms(partial(_page, installed, search), 9) for name, search in SEARCHES.items()}
        slowest = max(times, key=times.__getitem__)
        note = f"{method}; 30 results unpacked; the slowest of {len(times)} searches ({slowest})"
        yield Measurement("Catalogue search", times[slowest], "ms", note=note)
        by_name = median_ms(
            lambda: CatalogueSet(libraries=installed.all()).search(text="Laser Pistol 3", limit=1)
        )
        yield Measurement("Catalogue search for one name", by_name, "ms", note=method)
        tracemalloc.start()
        _page(installed, SEARCHES[slowest])
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        yield Measurement("Python memory during a search", peak, "MB", note=method)
        size = sum(path.stat().st_size for path in installed.folder.iterdir()) / 2**20
        yield Measurement("Library on disk", size, "MB", note=method)
