"""Gives an official implant the mechanisms that its rules text describes, from a table of figures."""

import re
import tomllib
from functools import cache
from pathlib import Path

from resleeve.core.messages import Message, msg
from resleeve.formats.vocabulary import fold
from resleeve.games.phasesix.rulebook.reader import Data


@cache
def table() -> tuple[Data, ...]:
    return tuple(tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["implant"])


def with_mechanisms(data: Data, language: str, notes: list[Message]) -> Data:
    if not data["rules"]:
        return data
    row = next((row for row in table() if _is_about(row, data)), None)
    printed = [int(digits) for digits in re.findall(r"[0-9]{1,9}", data["rules"])]
    if row is None or (language == "en" and printed != row["printed"]):
        notes.append(msg("rulebook.unmapped_rules" if row is None else "rulebook.changed_rules"))
        return data
    figures = dict(row.get("figures", {}))
    if row.get("gm"):
        notes.append(msg("rulebook.partly_text" if figures else "rulebook.all_text"))
    if "when" in row:
        english, german = row["when"]
        figures["situation"] = {
            **figures["situation"],
            "name": english,
            "translations": {"de": {"name": german}},
        }
    return {**data, **figures, "effects": {**figures.get("effects", {}), **data["effects"]}}


def _is_about(row: Data, data: Data) -> bool:
    placed = "region" not in row or any(row["region"] in placement for placement in data["placements"])
    return placed and fold(data["name"]) in map(fold, row["names"])
