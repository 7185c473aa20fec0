"""JSON as the tables hold it: ASCII text, compressed where it is bulky and seldom read."""

import hashlib
import json
import zlib
from contextlib import suppress
from operator import methodcaller
from typing import Any

from resleeve.core.errors import Refused
from resleeve.core.messages import msg

_UNPACKED_BYTES = 64 * 2**20


def as_text(data: Any) -> str:
    """Events and messages may stand in the data as they are."""
    return json.dumps(data, separators=(",", ":"), default=methodcaller("to_json"))


def pack(data: Any) -> bytes:
    """The data as compressed JSON."""
    return zlib.compress(as_text(data).encode())


def unpack(packed: bytes | memoryview) -> Any:
    """The reverse of `pack`. An import stores such bytes unread, so they may be damaged or huge."""
    reader = zlib.decompressobj()
    with suppress(zlib.error, ValueError, RecursionError):
        text = reader.decompress(packed, _UNPACKED_BYTES)
        if reader.eof:
            return json.loads(text)
    raise damaged()


def damaged() -> Refused:
    return Refused(msg("server.damaged_entry"))


def digest(content: str | bytes) -> str:
    raw = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(raw).hexdigest()
