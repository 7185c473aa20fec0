"""A sheet laid out for people: the terminal, the PDF and the pages all show this one outline."""

from importlib import import_module

from resleeve.outline.parts import Outline, Section
from resleeve.rules.common.character import Character
from resleeve.rules.common.sheet import Sheet
from resleeve.rules.games import sheet


def outline(character: Character) -> Outline:
    return outline_of(character, sheet(character))


def outline_of(character: Character, its_sheet: Sheet) -> Outline:
    laid_out: Outline = import_module(f"resleeve.outline.{character.ruleset}").outline(its_sheet)
    return laid_out


def incidental_sections(character: Character, field: str) -> list[Section]:
    """Just those of the outline that show one incidental field."""
    return list(import_module(f"resleeve.outline.{character.ruleset}").incidental(character, field))
