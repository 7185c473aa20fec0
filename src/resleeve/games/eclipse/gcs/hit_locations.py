"""The table of hit locations that an exported sheet carries."""

from collections.abc import Mapping
from typing import Any

from resleeve.games.eclipse.gcs.foreign_data import kept_part
from resleeve.games.eclipse.gcs.legacy import Data
from resleeve.rules.gurps.engine import Figures

# The id, the name, how many results of 3d6 hit it, and the penalty for aiming at it.
_HUMANOID = (
    ("eye", "Eyes", 0, -9),
    ("skull", "Skull", 2, -7),
    ("face", "Face", 1, -5),
    ("leg", "Right Leg", 2, -2),
    ("arm", "Right Arm", 1, -2),
    ("torso", "Torso", 2, 0),
    ("groin", "Groin", 1, -3),
    ("arm", "Left Arm", 1, -2),
    ("leg", "Left Leg", 2, -2),
    ("hand", "Hand", 1, -4),
    ("foot", "Foot", 1, -4),
    ("neck", "Neck", 2, -5),
    ("vitals", "Vitals", 0, -3),
)


def _humanoid(natural_dr: Mapping[str, int]) -> Data:
    locations = [
        {"id": id, "choice_name": name, "table_name": name, "slots": slots, "hit_penalty": penalty}
        | ({"dr_bonus": natural_dr[id]} if id in natural_dr else {})
        for id, name, slots, penalty in _HUMANOID
    ]
    return {"name": "Humanoid", "roll": "3d", "locations": locations}


def _whole(location: Data, key: str) -> int:
    value = location.get(key)
    return value if isinstance(value, int) else 0


def table_of(kept: Any, natural_dr: Mapping[str, int]) -> Data:
    """The table that a morph was imported with, or else a human's."""
    table = kept_part(kept, "body_type")
    locations = table.get("locations")
    usable = isinstance(locations, list) and all(isinstance(one, dict) for one in locations)
    return table if usable and locations else _humanoid(natural_dr)


def natural_dr_in(table: Data) -> dict[str, int]:
    return {str(one.get("id")): _whole(one, "dr_bonus") for one in table["locations"]}


def with_calc(table: Data, computed: Figures) -> Data:
    locations, start = [], 3
    for location in table["locations"]:
        slots = _whole(location, "slots")
        rolls = "-" if slots < 1 else str(start) if slots == 1 else f"{start}-{start + slots - 1}"
        dr = {against: int(value) for against, value in computed.protection(str(location.get("id"))).items()}
        locations.append(location | {"calc": {"roll_range": rolls, "dr": dr}})
        start += slots
    return table | {"locations": locations}
