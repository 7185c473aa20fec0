"""The columns of a table of implants."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from resleeve.core.messages import Message, msg
from resleeve.core.numbers import MONEY
from resleeve.formats.spreadsheets import columns as c
from resleeve.formats.spreadsheets import phrases
from resleeve.formats.vocabulary import ACTIVATIONS, EPOCHS, RARITIES, TYPES
from resleeve.text import say


def _warnings(implant: Any, data: Mapping[str, Any], titles: Container[str]) -> Iterator[tuple[str, Message]]:
    if "price" in titles and "price" not in data:
        yield "price", msg("spreadsheets.no_price")
    if implant.type == "generator" and implant.energy > 0:
        yield "energy", msg("spreadsheets.drawing_generator")


LAYOUT = c.Layout(
    {
        "name": c.line_column("name"),
        "type": c.choice_column("type", TYPES, own=True),
        "price": c.number_column("price", MONEY, whole=False),
        "rarity": c.choice_column("rarity", RARITIES),
        "strain": c.number_column("strain", f"{c.POINTS}|strain|biolast|bl"),
        "energy": c.number_column("energy", "ma|mah|milliampere|milliamps"),
        "activation": c.choice_column("activation", ACTIVATIONS),
        "charges": c.number_column(
            "charges", "x|×|charge|charges|use|uses|ladung|ladungen|mal|pcs|stk", nothing=None
        ),
        "slots": c.phrase_column(
            "placements", lambda text, _: phrases.read_placements(text), phrases.write_placements
        ),
        "effects": c.phrase_column(
            "effects", lambda text, sheet: phrases.read_effects(text, sheet.ruleset), phrases.write_effects
        ),
        "rules": c.LAST_COLUMNS["rules"],
        "adds_slots": c.slots_column("adds_slots"),
        "epochs": c.phrase_column(
            "epochs",
            lambda text, _: phrases.read_epochs(text),
            lambda keys, language: say([EPOCHS.label(key) for key in keys], language),
        ),
        "description": c.prose_column("description"),
        "description_de": c.prose_column("translations", "de", "description"),
        **c.LAST_COLUMNS,
    },
    always_written=11,
    other_titles={
        **c.OTHER_TITLES,
        "rarity": ("availability", "Verfügbarkeit"),
        "strain": ("biostrain|bioload", "Belastung|biologische Belastung"),
        "energy": ("power|energy consumption|energy use|energy draw", "Energie|Energieverbrauch"),
        "activation": ("mode|active/passive", "aktiv/passiv|Modus"),
        "charges": ("uses|charge", "Ladung"),
        "epochs": ("epoch|era|eras", "Epoche"),
        "adds_slots": ("added slots|extra slots", "Zusatzpunkte"),
    },
    warnings=_warnings,
)
