"""Reads the appendices of the Phase Six rulebook, which are LaTeX files made from its authors' database."""

EDITIONS = ("phasesix", "nexus", "tirakan")
