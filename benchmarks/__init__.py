"""Measures what the docs claim. `python -m benchmarks [AREA...]` runs each area's `run()`."""
