"""Standard GURPS. What a character holds is in `rows`, and `engine` computes what follows from it."""
