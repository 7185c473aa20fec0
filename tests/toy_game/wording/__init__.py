"""The wording of the game itself, and the lines that it adds to the shared areas."""
