"""The pages of advice that any game can have: the overview, the odds and the loadout planner."""
