"""Odds and other advice for Phase Six."""
