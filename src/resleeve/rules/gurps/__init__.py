"""Standard GURPS: `rows` are the stored models, `engine` computes the sheet, and `play` has the rolls."""
