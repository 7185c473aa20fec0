"""JSON as the tables hold it."""

import hashlib
import json
import zlib
from contextlib import suppress
from typing import Any

from resleeve.core.errors import Refused
from resleeve.core.messages import msg

_LARGEST = 64 * 2**20


def as_text(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(), 3)


def unpack(packed: bytes | memoryview) -> str:
    """An import does not look into these, so they are trusted no more than any file."""
    reader = zlib.decompressobj()
    with suppress(zlib.error, UnicodeError):
        text = reader.decompress(packed, _LARGEST).decode("ascii")
        if reader.eof:
            return text
    raise Refused(msg("server.damaged_entry"))


def digest(content: str | bytes) -> str:
    raw = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(raw).hexdigest()
