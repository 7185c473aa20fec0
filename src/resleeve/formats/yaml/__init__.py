"""YAML: read within limits, written afresh, or edited in place so that a person's layout survives."""
