"""The stakes before the roll: exact odds, sanity forecasts, loadouts and the choice of a morph."""
