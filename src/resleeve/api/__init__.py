"""The Python API. Only what `resleeve/__init__.py` exports from here is public."""
