"""Strain, energy, slots and surgery (B1–B13): once, for both games."""
