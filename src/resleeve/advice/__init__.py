"""Exact odds and the loadout planner. Each game adds its own advice through `game_advice`."""
