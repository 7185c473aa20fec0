"""A character's page."""
