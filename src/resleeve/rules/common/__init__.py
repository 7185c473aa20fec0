"""The base classes of every game: character, sheet, action and roll."""
