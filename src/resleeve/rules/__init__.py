"""The rules of both games: no I/O, no clock, no translation."""
