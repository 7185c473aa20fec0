"""A sheet laid out for people: the terminal, the PDF and the pages all show this one outline."""

from resleeve.core.namesakes import numbered
from resleeve.core.plugins import plugins
from resleeve.outline.effects import effect_rows, effects_section
from resleeve.outline.parts import Outline
from resleeve.rules.common.character import Character
from resleeve.rules.common.effects import Affected
from resleeve.rules.common.sheet import Sheet
from resleeve.rules.games import sheet


def outline(character: Character) -> Outline:
    return outline_of(character, sheet(character))


def outline_of(character: Character, its_sheet: Sheet) -> Outline:
    laid_out: Outline = plugins()[character.ruleset].load("outline").outline(its_sheet)
    sections = [section._replace(rows=numbered(section.rows)) for section in laid_out.sections]
    if isinstance(character, Affected):
        laid_out = laid_out._replace(effects=effect_rows(character))
        sections.append(effects_section(character, laid_out.effects))
    return laid_out._replace(pending=numbered(laid_out.pending, "common.once_more"), sections=sections)
