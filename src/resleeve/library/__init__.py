"""Catalogues: the starter data, installed libraries, and searching all of them at once."""
