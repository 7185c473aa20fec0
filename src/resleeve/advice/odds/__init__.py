"""The exact odds of a script of actions."""
