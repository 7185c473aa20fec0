"""The pages for odds, the sanity forecast, the loadout planner and the morph finder."""
