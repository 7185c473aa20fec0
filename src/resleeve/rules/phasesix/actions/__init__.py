"""Everything that a Phase Six character can do. `every.ACTIONS` lists it."""
