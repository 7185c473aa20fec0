"""A sheet laid out for people: the terminal, the PDF and the pages all show this one outline."""

from importlib import import_module

from resleeve.outline.parts import Outline
from resleeve.rules.common.character import Character


def outline(character: Character) -> Outline:
    laid_out: Outline = import_module(f"resleeve.outline.{character.ruleset}").outline(character)
    return laid_out
