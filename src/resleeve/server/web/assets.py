"""Static files. Their addresses hold a digest of them all, so a browser may keep them for ever."""

import hashlib
from functools import cache
from importlib import resources
from pathlib import Path

from resleeve.core.plugins import plugins

CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}


def _static_folder(package: str) -> Path:
    return Path(str(resources.files(package))) / "static"


@cache
def files() -> dict[str, bytes]:
    games = [plugin.load("pages") for plugin in plugins().values()]
    folders = {
        _static_folder("django_htmx"): "*.min.js",
        Path(__file__).parents[1] / "pages/static": "*",
        **{_static_folder(pages.templates): "*" for pages in games if pages and pages.templates},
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
