"""How much of anything is accepted. Each limit lies well above real use; docs/limits.md lists them."""

NAME = 200
PROSE = 50_000
FIGURE = 100_000
AMOUNT = 10**13
POOL = 1_000
IMPLANTS = 500
SCRIPT_STEPS = 5_000
FILE_BYTES = 16 * 2**20
YAML_BYTES = 2 * 2**20
NESTING = 64
YAML_ALIAS_NODES = 100_000
ARCHIVE_BYTES = 768 * 2**20
ARCHIVE_FILES = 20_000
REPORTED_PROBLEMS = 20
