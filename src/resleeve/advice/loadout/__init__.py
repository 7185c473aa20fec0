"""The loadout planner: the provably best implants to add to a body, within a player's limits."""
