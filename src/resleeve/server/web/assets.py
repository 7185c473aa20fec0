"""Static files. Their addresses hold a digest of them all, so a browser may keep them for ever."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}


@cache
def files() -> dict[str, bytes]:
    htmx = find_spec("django_htmx")
    assert htmx and htmx.origin
    folders = {
        Path(htmx.origin).with_name("static"): "*.min.js",
        Path(__file__).parents[1] / "pages/static": "*",
    }
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder, pattern in folders.items()
        for path in sorted(folder.rglob(pattern))
        if path.suffix in CONTENT_TYPES
    }


@cache
def version() -> str:
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:10]
