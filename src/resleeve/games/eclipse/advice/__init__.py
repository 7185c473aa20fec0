"""Odds and other advice for Eclipse Phase."""
