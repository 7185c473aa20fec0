"""How much the server accepts, beyond `core.limits`. docs/limits.md lists them."""

from resleeve.core.limits import FILE_BYTES

REQUEST_BYTES = FILE_BYTES + 2**16
"""A file of the largest size, with the form around it."""
OWNER_UPLOAD_BYTES = 512 * 2**20
CHARACTER_BYTES = 4 * 2**20
CHARACTERS = 1_000
MEMBERS = 500
TOKENS = 5_000
DOCUMENTS = 1_000
AT_ONCE = 100
LOG_PAGE = 200
KEY = 200
PORTRAIT_PIXELS = 64_000_000
FAILED_SIGN_INS = 20
FAILED_SIGN_IN_SECONDS = 60
STREAMS_PER_TOKEN = 2_000
SLOW_SECONDS = 30
SLOW_BYTES = 2**30
SLOW_AT_ONCE = 2
SLOW_WAITING = 4
JOB_SECONDS = 900
JOBS_AT_ONCE = 2
