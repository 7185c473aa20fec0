"""The pure rules of a fight: what a weapon rolls, and what becomes of its hits."""
