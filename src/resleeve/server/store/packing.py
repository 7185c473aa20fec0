"""JSON as the tables hold it."""

import hashlib
import json
import zlib
from typing import Any


def as_text(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(), 3)


def unpack(packed: bytes | memoryview) -> str:
    return zlib.decompress(packed).decode()


def digest(content: str | bytes) -> str:
    raw = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(raw).hexdigest()
