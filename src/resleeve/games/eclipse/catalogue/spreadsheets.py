"""The columns of a table of morphs."""

import re
from dataclasses import replace
from typing import Any

from resleeve.core.numbers import MONEY
from resleeve.formats.spreadsheets import columns as c
from resleeve.formats.spreadsheets import phrases
from resleeve.formats.vocabulary import Vocabulary, fold

MORPH_KINDS = Vocabulary(
    "eclipse.choice.",
    (),
    {"biomorph": "bio", "synthmorph": "synth|Synthomorph", "pod": "pod morph", "infomorph": "info"},
)
_TRAIT = re.compile(r"(.*?)(?: (\d{1,3}))?(?: ?\[([+-]?\d{1,5})\])?")


def read_traits(text: str) -> list[dict[str, Any]]:
    """`Unhealing, Night Vision 5 [5]`: a name, then perhaps a level, then perhaps the points."""
    traits = []
    for piece in phrases.pieces(text):
        found = _TRAIT.fullmatch(piece)
        assert found is not None
        figures = {"level": found[2], "points": found[3]}
        traits.append({"name": found[1], **{key: int(value) for key, value in figures.items() if value}})
    return traits


def write_traits(traits: list[dict[str, Any]], language: str) -> str:
    return ", ".join(
        trait["name"]
        + f" {trait.get('level')}" * ("level" in trait)
        + f" [{trait.get('points')}]" * ("points" in trait)
        for trait in traits
    )


def _read_fatigue(cell: c.CellValue, context: c.Context) -> Any:
    if fold(c.text_of(cell)) == "ht":
        return c.DEFAULT
    return c.number_column("fp", "fp", nothing=None).parse(cell, context)


def _write_fatigue(fp: Any, language: str) -> Any:
    return {"ht": "", None: "–"}.get(fp, fp)


LAYOUT = c.Layout(
    {
        "name": c.line_column("name"),
        "type": c.choice_column("kind", MORPH_KINDS),
        "price": c.number_column("price", MONEY, whole=False, nothing=None),
        **{name: c.number_column(name, name) for name in ("st", "dx", "ht", "hp")},
        "fp": c.Column(("fp",), _read_fatigue, _write_fatigue, "fp", omit_empty_default=True),
        "move": c.number_column("move", "yd|yds|yard|yards|m", whole=False),
        "dr": c.number_column("dr", "dr"),
        "effects": c.phrase_column(
            "bonuses", lambda text, _: phrases.read_effects(text, "eclipse"), phrases.write_effects
        ),
        "traits": c.phrase_column("traits", lambda text, _: read_traits(text), write_traits),
        "slots": c.slots_column("slots"),
        "size": replace(c.number_column("size", "sm"), omit_empty_default=True),
        "points": c.number_column("points", f"{c.POINTS}|cp", whole=False),
        **c.LAST_COLUMNS,
    },
    always_written=12,
    other_titles={
        **c.OTHER_TITLES,
        "st": ("strength", "Stärke"),
        "dx": ("dexterity", "Geschicklichkeit|GE"),
        "ht": ("health", "Konstitution|Gesundheit|KO"),
        "hp": ("hit points", "Trefferpunkte|TP"),
        "fp": ("fatigue|fatigue points", "Erschöpfungspunkte|Ausdauerpunkte|EP"),
        "move": ("basic move", "Bewegungsweite"),
        "dr": ("damage resistance", "Schadensresistenz|SR"),
        "size": ("SM|size modifier", "Größenmodifikator"),
        "traits": ("advantages", "Vorteile|Eigenschaften"),
    },
    types=MORPH_KINDS,
    blank={"price": None},
)
