"""Making a character, and improving one later. Every change is one of the game's actions."""
