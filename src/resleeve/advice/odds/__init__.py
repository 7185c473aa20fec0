"""The exact odds of a script, from the rules' own code run over every class of outcomes."""
