"""Reads the appendices of the Phase Six rulebook, which are LaTeX files made from its authors' database."""

from resleeve.games.phasesix.rulebook.book import EDITIONS, is_appendix, read_rulebook

__all__ = ["EDITIONS", "is_appendix", "read_rulebook"]
