"""GCS files: all sample sheets in one command, and the largest one converted and exported."""

import json
import subprocess
from collections.abc import Iterable

from benchmarks.common import COMMAND, Measurement, median_ms, shared_data
from resleeve.games.eclipse.gcs.convert import import_character
from resleeve.games.eclipse.gcs.export import export_character


def run() -> Iterable[Measurement]:
    if (data := shared_data()) is None:
        return
    paths = sorted(data.glob("gcs/**/*.gcs"))
    command = [COMMAND, "sheet", *map(str, paths), "--json"]
    seconds = median_ms(lambda: subprocess.run(command, check=True, capture_output=True), 3) / 1000
    note = f"{len(paths)} files, start of the process included, median of 3"
    yield Measurement("All sample GCS sheets in one command", seconds, "s", note=note)
    sheets = (json.loads(path.read_bytes()) for path in paths)
    largest = max(sheets, key=lambda sheet: len(json.dumps([sheet.get(key) for key in ("traits", "skills")])))
    character, note = import_character(largest), "the sample sheet with the most trait and skill data"
    yield Measurement("Convert a GCS sheet", median_ms(lambda: import_character(largest), 5), "ms", note=note)
    yield Measurement("Export to GCS", median_ms(lambda: export_character(character), 5), "ms", note=note)
