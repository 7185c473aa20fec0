"""JSON as the tables hold it."""

import hashlib
import json
import zlib
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from resleeve.core.errors import Refused
from resleeve.core.messages import msg

_LARGEST = 64 * 2**20


def as_text(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def dumped(data: Any) -> str:
    """As `as_text` and several times as quick, but not spelt alike to the letter, so nothing for a digest."""
    try:
        return to_json(data, ensure_ascii=True).decode()
    except ValueError:  # half of a surrogate pair, or very deep data
        return as_text(data)


def loaded(text: str) -> Any:
    try:
        return from_json(text)
    except (ValueError, TypeError):  # likewise
        return json.loads(text)


def pack(text: str) -> bytes:
    # Setting up zlib's tables takes longer than packing a short text, unless they are small too.
    packer = zlib.compressobj(3) if len(text) > 500 else zlib.compressobj(3, wbits=9, memLevel=1)
    return packer.compress(text.encode()) + packer.flush()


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
