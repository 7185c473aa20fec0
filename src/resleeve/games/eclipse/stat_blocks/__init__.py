"""Reads a GURPS stat block, as pasted from a book, a PDF or a wiki."""
